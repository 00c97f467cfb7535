#include "server/store/store.h"

#include "server/clock.h"
#include "server/store/disk.h"
#include "server/store/entry.h"
#include "server/store/keeper.h"
#include "server/store/redis.h"

#define PATIENCE (2 * CLOCK_SECOND) /* with a backend, at the start and at the end */

struct store {
    struct links *links; /* the keeper's */
    struct keeper *keeper;
    _Atomic uint64_t hits, misses, rejected;
    atomic_bool stopping;
};

static struct backend *choose_backend(struct job *job, const struct settings *settings) {
    const uint64_t timeout = (uint64_t)settings->cache_timeout_ms * CLOCK_MILLISECOND;
    if (settings->cache_dir && settings->cache_url)
        job_fail(job, FAILURE_INVALID, NULL,
                 "--cache-dir and --cache-url cannot both be given: there is one second level");
    if (settings->cache_url)
        return redis_create(job, settings->cache_url, timeout);
    if (settings->cache_dir && settings->cache_dir_mb > 0)
        return disk_create(job, settings->cache_dir, settings->cache_dir_mb << 20, timeout);
    return NULL;
}

static void stop_keeper(void *keeper) {
    keeper_stop(keeper);
}

struct store *store_open(struct job *job, const struct settings *settings) {
    struct store *store = JOB_NEW(job, struct store);
    struct backend *backend = choose_backend(job, settings);
    if (!backend)
        return NULL;
    store->links = job_require_memory(job, links_create(backend));
    store->keeper = keeper_start(store->links, PATIENCE);
    if (!store->keeper)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "cannot start the cache's thread");
    job_defer(job, stop_keeper, store->keeper);
    return store;
}

bool store_is_up(struct store *store) {
    return keeper_is_up(store->keeper);
}

bool store_get(struct store *store, const struct digest *key, struct rendering *rendering) {
    struct blob entry;
    struct failure fault;
    const enum backend_result result =
        store_is_up(store) ? links_get(store->links, key, &entry, &fault) : BACKEND_ABSENT;
    if (result == BACKEND_DONE && entry_unpack(key, entry, rendering)) {
        store->hits++;
        return true;
    }
    store->misses++;
    store->rejected += result == BACKEND_DONE || result == BACKEND_FOREIGN;
    if (result == BACKEND_FAILED && !store->stopping)
        keeper_report(store->keeper, &fault);
    return false;
}

/* A read that is cut short is no fault, and must not cost the pending writes. */
void store_stop_reading(struct store *store) {
    store->stopping = true;
    links_give_up_reads(store->links);
}

void store_put(struct store *store, const struct digest *key, const struct rendering *rendering) {
    keeper_submit(store->keeper, key, rendering);
}

struct store_state store_state(struct store *store) {
    struct store_state state = keeper_state(store->keeper);
    state.hits = store->hits;
    state.rejected = store->rejected;
    state.misses = store->misses;
    return state;
}
