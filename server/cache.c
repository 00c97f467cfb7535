#include "server/cache.h"

/* The part of the cache that is always left to probation, and that one answer may fill. */
enum { PROBATION_SHARE = 4 };

static struct table *segment_of(struct cache *cache, const struct answer *answer) {
    return answer->proven ? &cache->proven : &cache->probation;
}

static void enter_segment(struct cache *cache, struct answer *answer) {
    table_insert(segment_of(cache, answer), &answer->node);
    cache->proven_size += answer->proven ? answer_size(answer) : 0;
}

static void leave_segment(struct cache *cache, struct answer *answer) {
    table_remove(segment_of(cache, answer), &answer->node);
    cache->proven_size -= answer->proven ? answer_size(answer) : 0;
}

static void change_segment(struct cache *cache, struct answer *answer) {
    leave_segment(cache, answer);
    answer->proven = !answer->proven;
    enter_segment(cache, answer);
}

static void demote_surplus(struct cache *cache) {
    while (cache->proven_size > cache->limit - cache->limit / PROBATION_SHARE)
        change_segment(cache, (struct answer *)cache->proven.oldest);
}

static void drop(struct cache *cache, struct answer *answer) {
    leave_segment(cache, answer);
    cache->size -= answer_size(answer);
    budget_add(answer->budget, answer_size(answer));
    answer_release(answer);
}

static void evict_down_to(struct cache *cache, size_t size) {
    for (; cache->size > size; cache->evictions++)
        drop(cache, (struct answer *)(cache->probation.oldest ? cache->probation.oldest
                                                              : cache->proven.oldest));
}

static struct answer *look_up(const struct cache *cache, const struct digest *key) {
    struct table_node *node = table_find(&cache->proven, key);
    return (struct answer *)(node ? node : table_find(&cache->probation, key));
}

void cache_destroy(struct cache *cache) {
    evict_down_to(cache, 0);
    table_destroy(&cache->probation);
    table_destroy(&cache->proven);
}

struct answer *cache_find(struct cache *cache, const struct digest *key) {
    struct answer *answer = look_up(cache, key);
    if (answer && answer->proven) {
        table_make_newest(&cache->proven, &answer->node);
    } else if (answer) {
        change_segment(cache, answer);
        demote_surplus(cache);
    }
    return answer;
}

void cache_remove(struct cache *cache, const struct digest *key) {
    struct answer *answer = look_up(cache, key);
    if (answer)
        drop(cache, answer);
}

bool cache_store(struct cache *cache, struct answer *answer) {
    const size_t size = answer_size(answer);
    if (answer->rendering.body.size > cache->limit / PROBATION_SHARE || size > cache->limit)
        return false;
    evict_down_to(cache, cache->limit - size);
    enter_segment(cache, answer_retain(answer));
    cache->size += size;
    budget_subtract(answer->budget, size);
    demote_surplus(cache);
    return true;
}
