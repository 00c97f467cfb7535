/* A rate limit for each of any number of callers, in fixed memory. It is the generic cell rate
 * algorithm: all that is kept of a caller is the time at which its burst is whole again. When the
 * table is crowded, the caller that is nearest to that time is forgotten. */
#pragma once

#include "generators/base/job.h"

struct limiter;

/* `rate` is in requests a second. It lasts as long as the job. */
struct limiter *limiter_create(struct job *job, double rate, uint64_t burst);

/* 0 if a request may pass at `now`, which counts it. Otherwise, the nanoseconds until one may. */
uint64_t limiter_admit(struct limiter *limiter, uint64_t caller, uint64_t now);
