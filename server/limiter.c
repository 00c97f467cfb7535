#include "server/limiter.h"

#include "generators/base/hash.h"
#include "server/clock.h"

#include <math.h>

enum { SETS = 8192, WAYS = 8 };

#define LONGEST_TIME 1e18 /* in nanoseconds; a few of them still fit 64 bits */

struct record {
    uint64_t caller, rested;
};

struct limiter {
    pthread_mutex_t lock;
    uint64_t interval, tolerance;
    struct record sets[SETS][WAYS];
};

static void destroy(void *limiter) {
    pthread_mutex_destroy(&((struct limiter *)limiter)->lock);
}

struct limiter *limiter_create(struct job *job, double rate, uint64_t burst) {
    struct limiter *limiter = JOB_NEW(job, struct limiter);
    limiter->interval = (uint64_t)fmin((double)CLOCK_SECOND / rate, LONGEST_TIME / (double)burst);
    limiter->tolerance = limiter->interval * (burst - 1);
    pthread_mutex_init(&limiter->lock, NULL);
    job_defer(job, destroy, limiter);
    return limiter;
}

static struct record *record_of(struct limiter *limiter, uint64_t caller) {
    struct record *set = limiter->sets[hash_mix(caller) % SETS], *idlest = set;
    for (struct record *record = set; record < set + WAYS; record++) {
        if (record->caller == caller)
            return record;
        idlest = record->rested < idlest->rested ? record : idlest;
    }
    *idlest = (struct record){.caller = caller};
    return idlest;
}

uint64_t limiter_admit(struct limiter *limiter, uint64_t caller, uint64_t now) {
    pthread_mutex_lock(&limiter->lock);
    struct record *record = record_of(limiter, caller);
    const uint64_t debt = record->rested > now ? record->rested - now : 0;
    const uint64_t wait = debt > limiter->tolerance ? debt - limiter->tolerance : 0;
    if (wait == 0)
        record->rested = now + debt + limiter->interval;
    pthread_mutex_unlock(&limiter->lock);
    return wait;
}
