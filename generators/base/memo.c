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

struct build_call {
    memo_builder *build;
    const void *context;
    struct memo *memo;
};

size_t memo_size(const struct memo *memo) {
    return sizeof *memo + memo->job.arena.charged;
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
    if (job->host->memos)
        job->host->memos->finish(job->host->memos, key, built ? memo : NULL);
    job_defer(job, release_deferred, job_require_memory(job, memo));
    if (!built)
        job_rethrow(job, &call.memo->job.failure);
    return memo;
}

const void *memo_get(struct job *job, const struct digest *key, memo_builder *build,
                     const void *context) {
    const struct memo_use *held = find_use(job, key);
    if (held)
        return held->result;

    struct memo_store *store = job->host->memos;
    struct memo *memo = store ? store->find(store, key) : NULL;
    if (memo)
        job_defer(job, release_deferred, memo);
    else
        memo = build_memo(job, key, (struct build_call){.build = build, .context = context});
    job_charge(job, memo->job.arena.charged);
    job_spend(job, memo->job.work);

    struct memo_use *use = JOB_NEW(job, struct memo_use);
    *use = (struct memo_use){job->memos, *key, memo->result};
    job->memos = use;
    return memo->result;
}
