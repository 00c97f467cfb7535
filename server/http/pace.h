/* Telling whether a client reads its reply too slowly. The kernel knows how much it has taken. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PACE_LEAST_BYTES_A_SECOND = 64 * 1024 };

/* A stretch of time throughout which bytes were waiting to be sent. Zeros are none. */
struct pace {
    uint64_t start, bytes_taken_before;
};

/* Call it often. True once the client has kept bytes waiting for `patience` nanoseconds, and has
 * taken less than the least rate meanwhile. */
bool pace_is_too_slow(struct pace *pace, int socket, uint64_t now, uint64_t patience);
