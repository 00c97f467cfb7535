#include "generators/base/hash.h"

#include "generators/base/digest.h"

#include <string.h>

uint64_t hash_purpose(uint64_t seed, const char *purpose) {
    uint8_t seed_bytes[sizeof seed];
    for (size_t i = 0; i < sizeof seed_bytes; i++)
        seed_bytes[i] = (uint8_t)(seed >> 8 * i);
    struct digester digester;
    digester_start(&digester);
    digester_add(&digester, seed_bytes, sizeof seed_bytes);
    digester_add(&digester, purpose, strlen(purpose));
    const struct digest digest = digester_finish(&digester);
    return digest_prefix(&digest);
}
