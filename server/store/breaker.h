/* A circuit breaker: how well the store works, when to try it again, and what to tell the operator.
 * Its user holds a lock, and passes in the time. */
#pragma once

#include "generators/base/failure.h"

#include <stdbool.h>
#include <stdint.h>

enum health { HEALTH_UP, HEALTH_READ_ONLY, HEALTH_DOWN };

/* It starts as zeros, and up. Times are nanoseconds. */
struct breaker {
    enum health health, told;
    struct failure fault, told_fault;
    uint64_t pause, retry_at, told_at;
    uint64_t lines_paid_at; /* each line puts this later, and it may be only so far ahead */
};

/* Faults that follow each other closely double the pause, also with a recovery between them. */
void breaker_trip(struct breaker *breaker, enum health health, const struct failure *fault,
                  uint64_t now);

/* Whether one more line may be written: a few at once, and then one a minute. */
bool breaker_take_line(struct breaker *breaker, uint64_t now);

/* True if the operator is now to be told of `health`: when it is not what they last heard, or when
 * an outage has lasted a minute and has another cause by now. */
bool breaker_take_news(struct breaker *breaker, uint64_t now);
