/* Finished answers, bounded in bytes. The caller does the locking.
 *
 * It is a segmented LRU. A new answer is on probation, and only a hit proves it. Room is made among
 * those on probation, so a scan of any length leaves the proven ones where they are. */
#pragma once

#include "server/answer.h"

struct cache {
    struct table probation, proven;
    size_t size, proven_size, limit; /* in bytes, bookkeeping included */
    uint64_t evictions;
};

void cache_destroy(struct cache *cache);

/* Borrowed, or NULL. Counts as a use. */
struct answer *cache_find(struct cache *cache, const struct digest *key);

/* Whether it was stored: without its gzip, an answer may take a quarter of the cache at most. */
bool cache_store(struct cache *cache, struct answer *answer);

/* Does nothing if no answer has the key. */
void cache_remove(struct cache *cache, const struct digest *key);
