/* Time, as nanoseconds on a clock that never steps. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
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

/* A condition for clock_wait_until. */
static inline void clock_create_condition(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

/* As pthread_cond_wait, but false once `time` has come. */
static inline bool clock_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock,
                                    uint64_t time) {
    const struct timespec until = {(time_t)(time / CLOCK_SECOND), (long)(time % CLOCK_SECOND)};
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}
