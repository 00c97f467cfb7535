#include "server/cache.h"

#include <stdlib.h>

enum {
    BOOKKEEPING = 96, /* about what malloc's headers and the table's buckets cost an answer */
    /* Answers of many sizes that come and go leave holes in the heap, of about a tenth of it. */
    BYTES_PER_WASTED_BYTE = 8,
    LARGEST_SHARE = 4,
};

struct answer *answer_create(const struct digest *key, struct rendering rendering) {
    struct answer *answer = malloc(sizeof *answer);
    if (answer)
        *answer = (struct answer){.node.key = *key, .references = 1, .rendering = rendering};
    else
        free(rendering.body.bytes);
    return answer;
}

struct answer *answer_retain(struct answer *answer) {
    atomic_fetch_add(&answer->references, 1);
    return answer;
}

void answer_release(void *answer) {
    struct answer *released = answer;
    if (atomic_fetch_sub(&released->references, 1) > 1)
        return;
    free(released->rendering.body.bytes);
    free(released->gzip.bytes);
    free(released);
}

static size_t answer_size(const struct answer *answer) {
    const size_t bytes = answer->rendering.body.size + answer->gzip.size;
    return BOOKKEEPING + sizeof *answer + bytes + bytes / BYTES_PER_WASTED_BYTE;
}

void cache_remove(struct cache *cache, struct answer *answer) {
    if (table_find(&cache->table, &answer->node.key) != &answer->node)
        return;
    table_remove(&cache->table, &answer->node);
    cache->size -= answer_size(answer);
    answer_release(answer);
}

static void evict_down_to(struct cache *cache, size_t size) {
    for (; cache->size > size; cache->evictions++)
        cache_remove(cache, (struct answer *)cache->table.oldest);
}

void cache_destroy(struct cache *cache) {
    evict_down_to(cache, 0);
    table_destroy(&cache->table);
}

struct answer *cache_find(struct cache *cache, const struct digest *key) {
    struct table_node *node = table_find(&cache->table, key);
    if (node)
        table_make_newest(&cache->table, node);
    return (struct answer *)node;
}

bool cache_store(struct cache *cache, struct answer *answer) {
    const size_t size = answer_size(answer);
    if (answer->rendering.body.size > cache->limit / LARGEST_SHARE || size > cache->limit)
        return false;
    evict_down_to(cache, cache->limit - size);
    table_insert(&cache->table, &answer_retain(answer)->node);
    cache->size += size;
    return true;
}
