/* The service: answers a bound request from the cache, from an equal request's job, or from a new
 * job. It knows nothing of HTTP. All of it may be called from any thread. */
#pragma once

#include "server/cache.h"
#include "server/pool.h"

struct service;

enum provenance {
    PROVENANCE_HIT,
    PROVENANCE_GENERATED,
    PROVENANCE_STORED,    /* generated, and now in the cache */
    PROVENANCE_COLLAPSED, /* generated for an equal request */
    PROVENANCE_COUNT
};

/* One who waits for an answer. It and its request must last until `wake` is called. */
struct waiter {
    const struct request *request;
    bool wants_gzip;
    bool promised; /* part of something already admitted: a full queue does not refuse it */
    void (*wake)(struct waiter *waiter);
    void *context;

    /* The outcome: a reference for the waiter to release, or else a failure. */
    struct answer *answer;
    struct blob body;
    bool gzipped;
    enum provenance provenance;
    struct failure failure;

    struct waiter *next;
};

struct service_state {
    uint64_t answers[PROVENANCE_COUNT];
    uint64_t jobs, failed_jobs, refusals, compressions, evictions;
    size_t cache_size, cache_limit, cache_entries, waiters;
    struct pool_load load;
};

/* Jobs run under `host`, on its pool. NULL if there is no memory. */
struct service *service_create(const struct job_host *host, size_t cache_limit);

/* No one may be waiting. */
void service_destroy(struct service *service);

/* Gives the waiter its outcome if the cache has it, without calling `wake`. */
bool service_find(struct service *service, struct waiter *waiter);

/* The same, but only if the body lies at this address. */
bool service_find_at(struct service *service, struct waiter *waiter, uintptr_t body);

/* Calls `wake` exactly once: perhaps before it returns, perhaps on another thread. */
void service_submit(struct service *service, struct waiter *waiter);

struct service_state service_state(struct service *service);

/* The failure of work that finds the queue full. */
void service_set_busy(struct failure *failure);
