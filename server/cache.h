/* Finished answers, bounded in bytes, least recently used out first. An answer is counted by
 * reference, so one that is being sent outlives its eviction. The caller does the locking, except
 * for answer_release. */
#pragma once

#include "api/render.h"
#include "server/table.h"

struct answer {
    struct table_node node;
    atomic_size_t references;
    struct rendering rendering;
    struct blob gzip; /* empty until someone asks for it; set while the answer is not in a cache */
};

/* Takes the rendering's bytes, and frees them if it returns NULL for lack of memory. */
struct answer *answer_create(const struct digest *key, struct rendering rendering);
struct answer *answer_retain(struct answer *answer);
void answer_release(void *answer);

struct cache {
    struct table table;
    size_t size, limit; /* in bytes, bookkeeping included */
    uint64_t evictions;
};

void cache_destroy(struct cache *cache);

/* Borrowed, or NULL. Counts as a use. */
struct answer *cache_find(struct cache *cache, const struct digest *key);

/* Whether it was stored: without its gzip, an answer may take a quarter of the cache at most. */
bool cache_store(struct cache *cache, struct answer *answer);

/* Does nothing if the answer is not there. */
void cache_remove(struct cache *cache, struct answer *answer);
