/* The service: answers a bound request from the cache, from an equal request's job, from the store
 * or from a new job. It knows nothing of HTTP. All of it may be called from any thread. */
#pragma once

#include "server/cache.h"
#include "server/lane.h"
#include "server/store/store.h"

struct service;

/* What it works with. All of it must outlast the service. Times are in nanoseconds. */
struct service_plan {
    const struct job_host *host; /* for its limits and its memos */
    struct lane lanes[LANE_COUNT];
    struct pool *compressors; /* for answers that are there, but not yet gzipped */
    size_t cache_limit;
    uint64_t time_limit; /* for a job, its wait included */

    struct store *store;  /* or NULL */
    struct pool *readers; /* of the store */
    uint64_t store_time_limit;
};

enum provenance {
    PROVENANCE_HIT,
    PROVENANCE_FETCHED, /* from the store */
    PROVENANCE_GENERATED,
    PROVENANCE_STORED,    /* generated, and now in the cache */
    PROVENANCE_COLLAPSED, /* generated for an equal request */
    PROVENANCE_COUNT
};

/* Where an answer's time went, in nanoseconds. A step that was not taken has 0. */
struct timing {
    uint64_t store, queue, work;
};

/* One who waits for an answer. It and its request must last until `wake` is called. */
struct waiter {
    const struct request *request;
    bool wants_gzip;
    bool promised; /* part of something already admitted: a full queue does not refuse it */
    const atomic_bool *gone; /* optional: set once nobody wants the answer any more */
    void (*wake)(struct waiter *waiter);
    void *context;

    /* The outcome: a reference for the waiter to release, or else a failure. */
    struct answer *answer;
    struct blob body;
    bool gzipped;
    enum provenance provenance;
    struct timing timing;
    struct failure failure;

    struct waiter *next;
};

struct lane_state {
    uint64_t jobs, failed, refused, dropped, late, restarts;
    struct pool_load load;
    size_t memory, memory_limit, awaiting_memory;
};

struct service_state {
    uint64_t answers[PROVENANCE_COUNT];
    uint64_t compressions, evictions, late_lookups;
    size_t cache_size, cache_limit, cache_entries, waiters;
    struct lane_state lanes[LANE_COUNT];
};

/* It is destroyed with the job, when it must be idle. */
struct service *service_create(struct job *job, const struct service_plan *plan);

/* Gives the waiter its outcome if the cache has it, without calling `wake`. */
bool service_find(struct service *service, struct waiter *waiter);

/* The same, but only if the body lies at this address. */
bool service_find_at(struct service *service, struct waiter *waiter, uintptr_t body);

/* Calls `wake` exactly once: perhaps before it returns, perhaps on another thread. */
void service_submit(struct service *service, struct waiter *waiter);

/* Whether the request's lane could queue a job. */
bool service_has_room(struct service *service, const struct request *request);

/* For work that is started before it is needed, and whose answer will be of about `size` bytes.
 * Returns the budget to which those are to be given back, or NULL if there is nothing to spare. */
struct budget *service_claim_slack(struct service *service, const struct request *request,
                                   size_t size);

/* Fails the job as a request for which there is no room, and counts that. */
_Noreturn void service_refuse(struct job *job, struct service *service,
                              const struct request *request);

/* Ends the work that nobody wants or that is late, and gives up on slow answers from the store.
 * Call it every few milliseconds. */
void service_sweep(struct service *service, uint64_t now);

/* Fails all work under way, and all that is submitted later. */
void service_close(struct service *service);

/* Whether no thread does or will do anything for it. */
bool service_is_idle(struct service *service);

struct service_state service_state(struct service *service);
