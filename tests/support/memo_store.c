#include "tests/support/memo_store.h"

#include "tests/support/require.h"

#define BYTE_LIMIT ((size_t)256 << 20)

struct kept {
    struct kept *older;
    struct digest key;
    struct memo *memo;
};

struct list_store {
    struct memo_store store;
    atomic_bool busy;
    struct kept *newest;
};

static struct list_store *lock(struct memo_store *store) {
    struct list_store *list = (struct list_store *)store;
    while (atomic_exchange(&list->busy, true))
        continue;
    return list;
}

static struct memo *find(struct memo_store *store, const struct digest *key,
                         const atomic_bool *cancelled) {
    (void)cancelled;
    struct list_store *list = lock(store);
    struct kept **link = &list->newest;
    while (*link && !digest_equal(&(*link)->key, key))
        link = &(*link)->older;
    struct kept *kept = *link;
    struct memo *memo = kept ? kept->memo : NULL;
    if (kept) {
        *link = kept->older;
        kept->older = list->newest;
        list->newest = kept;
        memo_retain(memo);
    }
    atomic_store(&list->busy, false);
    return memo;
}

static void evict_oldest(struct kept **link) {
    for (size_t size = 0; *link && (size += memo_size((*link)->memo)) <= BYTE_LIMIT;)
        link = &(*link)->older;
    for (struct kept *kept; (kept = *link); free(kept)) {
        *link = kept->older;
        memo_release(kept->memo);
    }
}

static void finish(struct memo_store *store, const struct digest *key, struct memo *memo) {
    if (!memo)
        return;
    struct kept *kept = malloc(sizeof *kept);
    REQUIRE(kept);
    memo_retain(memo);
    struct list_store *list = lock(store);
    *kept = (struct kept){list->newest, *key, memo};
    list->newest = kept;
    evict_oldest(&list->newest);
    atomic_store(&list->busy, false);
}

struct memo_store *memo_store_for(enum kernel_level level) {
    static struct list_store stores[KERNEL_LEVEL_COUNT] = {
        {.store = {find, finish}}, {.store = {find, finish}}, {.store = {find, finish}}};
    return &stores[level].store;
}
