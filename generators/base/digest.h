/* SHA-256 (FIPS 180-4), for what names content: cache keys, ETags, presets, text seeds and golden
 * hashes. Keys come from strangers' input, so a hash whose collisions can be made would let one
 * client poison the cache of another. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DIGEST_SIZE = 32, DIGEST_HEX_LENGTH = 2 * DIGEST_SIZE };

struct digest {
    uint8_t bytes[DIGEST_SIZE];
};

struct digester {
    uint32_t state[8];
    uint64_t length;
    uint8_t block[64];
};

void digester_start(struct digester *digester);
void digester_add(struct digester *digester, const void *bytes, size_t size);
struct digest digester_finish(struct digester *digester);

/* These delimit what they add, so that different sequences of calls never feed the same bytes. */
void digester_add_integer(struct digester *digester, int64_t value);
void digester_add_number(struct digester *digester, double value);
void digester_add_text(struct digester *digester, const char *text);

struct digest digest_of(const void *bytes, size_t size);
bool digest_equal(const struct digest *a, const struct digest *b);

/* The first eight bytes, most significant first. */
uint64_t digest_prefix(const struct digest *digest);

/* Writes the first `length` hexadecimal digits and a terminator. */
void digest_hex(const struct digest *digest, size_t length, char *text);
