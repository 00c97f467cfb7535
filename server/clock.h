/* Time, as nanoseconds on a clock that never steps. */
#pragma once

#include <stdint.h>
#include <time.h>

#define CLOCK_MILLISECOND UINT64_C(1000000)
#define CLOCK_SECOND UINT64_C(1000000000)

static inline uint64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * CLOCK_SECOND + (uint64_t)now.tv_nsec;
}

static inline uint64_t clock_from_seconds(double seconds) {
    return (uint64_t)(seconds * 1e9);
}

static inline double clock_to_seconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}
