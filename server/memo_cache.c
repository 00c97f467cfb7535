#include "server/memo_cache.h"

#include "server/clock.h"
#include "server/table.h"

#include <pthread.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { TRIM_AFTER = 4 << 20 };

struct slot {
    struct table_node node;
    struct memo *memo; /* NULL while it is being built */
    pthread_t builder;
};

struct memo_cache {
    struct memo_store store;
    pthread_mutex_t lock;
    pthread_cond_t build_ended;
    struct table building, kept;
    size_t size, limit;
    size_t evicted; /* since memory was last given back */
};

/* False if the wait was cancelled. Called with the lock held. */
static bool await_build(struct memo_cache *cache, const struct digest *key,
                        const atomic_bool *cancelled) {
    const uint64_t patience = 20 * CLOCK_MILLISECOND; /* between looks at the flag */
    while (table_find(&cache->building, key)) {
        if (cancelled && atomic_load(cancelled))
            return false;
        clock_wait_until(&cache->build_ended, &cache->lock, clock_now() + patience);
    }
    return true;
}

static struct memo *find(struct memo_store *store, const struct digest *key,
                         const atomic_bool *cancelled) {
    struct memo_cache *cache = (struct memo_cache *)store;
    pthread_mutex_lock(&cache->lock);
    const bool nobody_builds = await_build(cache, key, cancelled);

    struct memo *memo = NULL;
    struct slot *slot = (struct slot *)table_find(&cache->kept, key);
    if (slot) {
        table_make_newest(&cache->kept, &slot->node);
        memo = slot->memo;
        memo_retain(memo);
    } else if (nobody_builds && cache->limit > 0 && (slot = malloc(sizeof *slot))) {
        *slot = (struct slot){.node.key = *key, .builder = pthread_self()};
        table_insert(&cache->building, &slot->node);
    }
    pthread_mutex_unlock(&cache->lock);
    return memo;
}

static void evict_down_to(struct memo_cache *cache, size_t size) {
    while (cache->size > size) {
        struct slot *oldest = (struct slot *)cache->kept.oldest;
        table_remove(&cache->kept, &oldest->node);
        cache->size -= memo_size(oldest->memo);
        cache->evicted += memo_size(oldest->memo);
        memo_release(oldest->memo);
        free(oldest);
    }
}

/* Memos are left among the holes of their builders' scratch, which glibc would keep resident. */
static void give_back_holes(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void finish(struct memo_store *store, const struct digest *key, struct memo *memo) {
    struct memo_cache *cache = (struct memo_cache *)store;
    pthread_mutex_lock(&cache->lock);
    /* A builder for whom there was no slot has nothing to hand in. */
    struct slot *slot = (struct slot *)table_find(&cache->building, key);
    if (slot && pthread_equal(slot->builder, pthread_self())) {
        table_remove(&cache->building, &slot->node);
        if (memo && memo_size(memo) <= cache->limit) {
            evict_down_to(cache, cache->limit - memo_size(memo));
            memo_retain(memo);
            slot->memo = memo;
            cache->size += memo_size(memo);
            table_insert(&cache->kept, &slot->node);
        } else {
            free(slot);
        }
        pthread_cond_broadcast(&cache->build_ended);
    }
    const bool trim = cache->evicted >= TRIM_AFTER;
    cache->evicted = trim ? 0 : cache->evicted;
    pthread_mutex_unlock(&cache->lock);
    if (trim)
        give_back_holes();
}

struct memo_store *memo_cache_create(size_t byte_limit) {
    struct memo_cache *cache = malloc(sizeof *cache);
    if (!cache)
        return NULL;
    *cache = (struct memo_cache){.store = {find, finish}, .limit = byte_limit};
    pthread_mutex_init(&cache->lock, NULL);
    clock_create_condition(&cache->build_ended);
    return &cache->store;
}

void memo_cache_destroy(struct memo_store *store) {
    struct memo_cache *cache = (struct memo_cache *)store;
    evict_down_to(cache, 0);
    table_destroy(&cache->building);
    table_destroy(&cache->kept);
    pthread_cond_destroy(&cache->build_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

size_t memo_cache_size(struct memo_store *store) {
    struct memo_cache *cache = (struct memo_cache *)store;
    pthread_mutex_lock(&cache->lock);
    const size_t size = cache->size;
    pthread_mutex_unlock(&cache->lock);
    return size;
}
