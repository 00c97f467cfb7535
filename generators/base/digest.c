#include "generators/base/digest.h"

#include "generators/base/integers.h"

#include <string.h>

/* The fractional parts of the square roots of the first 8 primes, and cube roots of the first 64.
 */
static const uint32_t initial_state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                          0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void expand_schedule(const uint8_t block[64], uint32_t schedule[64]) {
    for (size_t i = 0; i < 16; i++)
        schedule[i] = (uint32_t)block[4 * i] << 24 | (uint32_t)block[4 * i + 1] << 16 |
                      (uint32_t)block[4 * i + 2] << 8 | block[4 * i + 3];
    for (size_t i = 16; i < 64; i++) {
        const uint32_t far = schedule[i - 15], near = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) +
                      schedule[i - 7] + (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }
}

static void compress(uint32_t state[8], const uint8_t block[64]) {
    uint32_t schedule[64];
    expand_schedule(block, schedule);
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t i = 0; i < 64; i++) {
        const uint32_t first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
                               ((e & f) ^ (~e & g)) + round_constants[i] + schedule[i];
        const uint32_t second =
            (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + first;
        d = c, c = b, b = a, a = first + second;
    }
    const uint32_t result[8] = {a, b, c, d, e, f, g, h};
    for (size_t i = 0; i < 8; i++)
        state[i] += result[i];
}

void digester_start(struct digester *digester) {
    memcpy(digester->state, initial_state, sizeof initial_state);
    digester->length = 0;
}

void digester_add(struct digester *digester, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    while (size > 0) {
        const size_t filled = digester->length % sizeof digester->block;
        const size_t taken = size_minimum(size, sizeof digester->block - filled);
        memcpy(digester->block + filled, next, taken);
        if (filled + taken == sizeof digester->block)
            compress(digester->state, digester->block);
        digester->length += taken;
        next += taken;
        size -= taken;
    }
}

struct digest digester_finish(struct digester *digester) {
    uint8_t padding[72] = {0x80};
    const size_t length_at = 64 - (digester->length + 8) % 64;
    for (size_t i = 0; i < 8; i++)
        padding[length_at + i] = (uint8_t)(digester->length * 8 >> (56 - 8 * i));
    digester_add(digester, padding, length_at + 8);

    struct digest digest;
    for (size_t i = 0; i < DIGEST_SIZE; i++)
        digest.bytes[i] = (uint8_t)(digester->state[i / 4] >> (24 - 8 * (i % 4)));
    return digest;
}

/* Seven bits a byte with the sign in the lowest bit, which keeps most keys within one block. */
void digester_add_integer(struct digester *digester, int64_t value) {
    uint64_t rest = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    uint8_t bytes[10];
    size_t size = 0;
    for (; rest > 0x7f; rest >>= 7)
        bytes[size++] = (uint8_t)(rest | 0x80);
    bytes[size++] = (uint8_t)rest;
    digester_add(digester, bytes, size);
}

void digester_add_number(struct digester *digester, double value) {
    const double without_negative_zero = value + 0.0;
    int64_t bits;
    memcpy(&bits, &without_negative_zero, sizeof bits);
    digester_add_integer(digester, bits);
}

void digester_add_text(struct digester *digester, const char *text) {
    digester_add(digester, text, strlen(text) + 1);
}

struct digest digest_of(const void *bytes, size_t size) {
    struct digester digester;
    digester_start(&digester);
    digester_add(&digester, bytes, size);
    return digester_finish(&digester);
}

bool digest_equal(const struct digest *a, const struct digest *b) {
    return memcmp(a->bytes, b->bytes, DIGEST_SIZE) == 0;
}

uint64_t digest_prefix(const struct digest *digest) {
    uint64_t prefix = 0;
    for (size_t i = 0; i < 8; i++)
        prefix = prefix << 8 | digest->bytes[i];
    return prefix;
}

void digest_hex(const struct digest *digest, size_t length, char *text) {
    for (size_t i = 0; i < length; i++)
        text[i] = "0123456789abcdef"[digest->bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    text[length] = '\0';
}
