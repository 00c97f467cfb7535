#include "generators/base/memo.h"

#include <stdlib.h>

struct memo {
    atomic_size_t references;
    struct job job; /* finished, and kept for its arena and for the memos that it holds */
    const void *result;
};

struct memo_use {
    struct memo_use *previous;
    struct digest key;
    const void *result;
};

struct shelved {
    struct shelved *next;
    struct digest key;
    struct memo *memo;
};

/* Only ever added to, from any thread. Two blocks that race may both add one key. */
struct memo_shelf {
    _Atomic(struct shelved *) first;
};

struct build_call {
    memo_builder *build;
    const void *context;
    struct memo *memo;
};

static size_t charged_size(const struct memo *memo) {
    return memo->job.arena.charged + memo->job.kept.charged;
}

size_t memo_size(const struct memo *memo) {
    return sizeof *memo + charged_size(memo);
}

void memo_retain(struct memo *memo) {
    atomic_fetch_add(&memo->references, 1);
}

void memo_release(struct memo *memo) {
    if (atomic_fetch_sub(&memo->references, 1) > 1)
        return;
    job_destroy(&memo->job);
    free(memo);
}

static void release_deferred(void *memo) {
    memo_release(memo);
}

static const struct memo_use *find_use(const struct job *job, const struct digest *key) {
    for (; job; job = job->parent)
        for (const struct memo_use *use = job->memos; use; use = use->previous)
            if (digest_equal(&use->key, key))
                return use;
    return NULL;
}

static void call_builder(struct job *job, void *context) {
    const struct build_call *call = context;
    call->memo->result = call->build(job, call->context);
}

/* The build has a whole budget and no parent: its cost must not depend on who asked first. */
static struct memo *build_memo(struct job *job, const struct digest *key, struct build_call call) {
    struct memo *memo = call.memo = malloc(sizeof *memo);
    if (memo) {
        atomic_init(&memo->references, 1);
        job_create(&memo->job, job->host);
    }
    const bool built = memo && job_try(&memo->job, call_builder, &call);
    if (memo)
        job_retire(&memo->job);
    if (job->host->memos)
        job->host->memos->finish(job->host->memos, key, built ? memo : NULL);
    job_defer(job, release_deferred, job_require_memory(job, memo));
    if (!built)
        job_rethrow(job, &call.memo->job.failure);
    return memo;
}

static struct memo *find_shelved(const struct memo_shelf *shelf, const struct digest *key) {
    const struct shelved *item = shelf ? atomic_load(&shelf->first) : NULL;
    while (item && !digest_equal(&item->key, key))
        item = item->next;
    return item ? item->memo : NULL;
}

static void shelve(struct job *job, const struct digest *key, struct memo *memo) {
    struct shelved *item = job_require_memory(job, malloc(sizeof *item));
    *item = (struct shelved){atomic_load(&job->shelf->first), *key, memo};
    memo_retain(memo);
    while (!atomic_compare_exchange_weak(&job->shelf->first, &item->next, item))
        continue;
}

/* Something that outlives the use already holds the memo. */
static const void *use_memo(struct job *job, const struct digest *key, struct memo *memo) {
    if (job->shelf && !find_shelved(job->shelf, key))
        shelve(job, key, memo);
    job_charge(job, charged_size(memo));
    job_spend(job, memo->job.work);
    job->memo_work += memo->job.work;

    struct memo_use *use = JOB_NEW(job, struct memo_use);
    *use = (struct memo_use){job->memos, *key, memo->result};
    job->memos = use;
    return memo->result;
}

const void *memo_get(struct job *job, const struct digest *key, memo_builder *build,
                     const void *context) {
    const struct memo_use *held = find_use(job, key);
    if (held)
        return held->result;

    struct memo_store *store = job->host->memos;
    struct memo *memo = find_shelved(job->shelf, key);
    if (!memo && store && (memo = store->find(store, key, job->host->cancelled)))
        job_defer(job, release_deferred, memo);
    if (!memo)
        memo = build_memo(job, key, (struct build_call){.build = build, .context = context});
    return use_memo(job, key, memo);
}

static void clear_shelf(void *context) {
    struct memo_shelf *shelf = context;
    for (struct shelved *item = atomic_load(&shelf->first), *next; item; item = next) {
        next = item->next;
        memo_release(item->memo);
        free(item);
    }
}

struct memo_shelf *memo_shelf_create(struct job *job) {
    struct memo_shelf *shelf = JOB_NEW(job, struct memo_shelf);
    job_defer(job, clear_shelf, shelf);
    return shelf;
}

void memo_shelf_adopt(struct job *job, const struct memo_shelf *shelf) {
    for (const struct shelved *item = atomic_load(&shelf->first); item; item = item->next)
        if (!find_use(job, &item->key))
            use_memo(job, &item->key, item->memo);
}
