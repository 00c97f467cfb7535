#include "generators/base/text.h"
#include "server/memo_cache.h"
#include "server/pool.h"
#include "tests/runner/runner.h"

#include <pthread.h>

static struct failure outcome_of(struct job_host host, void (*work)(struct job *, void *),
                                 void *context) {
    struct job job;
    job_create(&job, &host);
    job_try(&job, work, context);
    job_destroy(&job);
    return job.failure;
}

static void allocate(struct job *job, void *count) {
    for (int i = 0; i < 10; i++)
        job_allocate_zeroed(job, *(size_t *)count, 4);
}

TEST(the_memory_cap_is_exact_and_catches_overflow) {
    struct job_host host = bare_host();
    host.memory_limit = 40000;
    ck_assert_int_eq(outcome_of(host, allocate, &(size_t){1000}).kind, FAILURE_NONE);
    ck_assert_int_eq(outcome_of(host, allocate, &(size_t){1001}).kind, FAILURE_OVER_BUDGET);
    ck_assert_int_eq(outcome_of(host, allocate, &(size_t){SIZE_MAX / 4 + 2}).kind,
                     FAILURE_OVER_BUDGET);
}

static char released[8];

static void note_release(void *letter) {
    released[strlen(released)] = *(char *)letter;
}

static void defer_and_fail(struct job *job, void *letters) {
    job_defer(job, note_release, letters);
    const struct job_mark mark = job_mark(job);
    job_defer(job, note_release, (char *)letters + 1);
    job_allocate(job, 100000, 1);
    job_rewind(job, mark);
    ck_assert_uint_eq(job->arena.charged, mark.arena.charged);
    ck_assert_str_eq(released, "b");
    job_defer(job, note_release, (char *)letters + 2);
    job_fail(job, FAILURE_UNSATISFIABLE, "rooms", "only %d fit", 3);
}

TEST(a_failure_keeps_its_reason_and_releases_newest_first) {
    const struct failure failure = outcome_of(bare_host(), defer_and_fail, (char[]){"abc"});
    ck_assert_str_eq(released, "bca");
    ck_assert_str_eq(failure.parameter, "rooms");
    ck_assert_str_eq(failure.detail, "only 3 fit");
}

static struct job_host host_with_workers(size_t workers) {
    struct job_host host = bare_host();
    host.pool = pool_create(workers, 0, POOL_FOREGROUND);
    host.spread = pool_spread;
    return host;
}

static void spend_ten(struct job *job, void *runs, size_t index) {
    job_spend(job, 10);
    ((int *)runs)[index]++;
}

static void run_blocks(struct job *job, void *runs) {
    job_parallel(job, 100, spend_ten, runs);
}

TEST_EACH(blocks_run_once_and_share_one_budget, 4) {
    struct job_host host = host_with_workers(_i);
    int runs[100] = {0};
    host.work_limit = 1000;
    ck_assert_int_eq(outcome_of(host, run_blocks, runs).kind, FAILURE_NONE);
    for (int i = 0; i < 100; i++)
        ck_assert_int_eq(runs[i], 1);
    host.work_limit = 999;
    ck_assert_int_eq(outcome_of(host, run_blocks, runs).kind, FAILURE_OVER_BUDGET);
    pool_destroy(host.pool);
}

static void fail_from_forty(struct job *job, void *context, size_t index) {
    (void)context;
    if (index >= 40)
        job_fail(job, FAILURE_UNSATISFIABLE, NULL, "block %zu", index);
}

static void run_failing_blocks(struct job *job, void *context) {
    job_parallel(job, 100, fail_from_forty, context);
}

TEST(the_first_failing_block_is_reported_however_threads_race) {
    const struct job_host host = host_with_workers(3);
    for (int i = 0; i < 200; i++) {
        const struct failure failure = outcome_of(host, run_failing_blocks, NULL);
        ck_assert_str_eq(failure.detail, "block 40");
    }
    pool_destroy(host.pool);
}

static atomic_int builds, failures_left;

static const void *build_name(struct job *job, const void *name) {
    builds++;
    job_spend(job, 500);
    if (atomic_fetch_sub(&failures_left, 1) > 0)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "abandoned");
    job_allocate(job, 10000, 1);
    return text_format(job, "memo of %s", (const char *)name);
}

static void use_memo_twice(struct job *job, void *name) {
    const struct digest key = digest_of(name, strlen(name));
    const char *first = memo_get(job, &key, build_name, name);
    REQUIRE(memo_get(job, &key, build_name, name) == first && strcmp(first + 8, name) == 0);
}

TEST(a_memo_costs_the_same_whether_built_or_found) {
    struct job_host host = bare_host();
    host.memos = memo_cache_create(1 << 20);
    host.work_limit = 500;
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(outcome_of(host, use_memo_twice, (char[]){"a"}).kind, FAILURE_NONE);
    host.work_limit = 499;
    ck_assert_int_eq(outcome_of(host, use_memo_twice, (char[]){"a"}).kind, FAILURE_OVER_BUDGET);
    host.work_limit = 500;
    host.memory_limit = 9999;
    ck_assert_int_eq(outcome_of(host, use_memo_twice, (char[]){"a"}).kind, FAILURE_OVER_BUDGET);
    ck_assert_int_eq(builds, 1);
    memo_cache_destroy(host.memos);
}

TEST_EACH(the_memo_store_keeps_to_its_bound, 2) {
    const size_t limit = _i ? 35000 : 0;
    struct job_host host = bare_host();
    host.memos = memo_cache_create(limit);
    for (int i = 0; i < 50; i++) {
        ck_assert_int_eq(outcome_of(host, use_memo_twice, format("%d", i)).kind, FAILURE_NONE);
        ck_assert_int_eq(outcome_of(host, use_memo_twice, (char[]){"hot"}).kind, FAILURE_NONE);
        ck_assert_uint_le(memo_cache_size(host.memos), limit);
    }
    ck_assert_int_eq(builds, limit ? 51 : 100);
    memo_cache_destroy(host.memos);
}

static void use_memo_in_block(struct job *job, void *context, size_t index) {
    (void)context;
    use_memo_twice(job, index % 2 ? (char[]){"odd"} : (char[]){"even"});
}

static void use_memos_in_blocks(struct job *job, void *context) {
    job_parallel(job, 100, use_memo_in_block, context);
    use_memo_twice(job, (char[]){"odd"});
}

TEST_EACH(blocks_share_their_memos_and_pay_for_each_once, 3) {
    struct job_host host = host_with_workers(_i);
    host.work_limit = 1000;
    ck_assert_int_eq(outcome_of(host, use_memos_in_blocks, NULL).kind, FAILURE_NONE);
    ck_assert_int_le(builds, 2 * (_i + 1));
    host.work_limit = 999;
    ck_assert_int_eq(outcome_of(host, use_memos_in_blocks, NULL).kind, FAILURE_OVER_BUDGET);
    pool_destroy(host.pool);
}

static void *use_memo_on_thread(void *host) {
    return outcome_of(*(struct job_host *)host, use_memo_twice, (char[]){"a"}).kind ? host : NULL;
}

TEST(one_job_builds_a_memo_and_another_takes_over_if_it_gives_up) {
    struct job_host host = bare_host();
    host.memos = memo_cache_create(1 << 20);
    failures_left = 1;
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, use_memo_on_thread, &host);
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        failed += result != NULL;
    }
    ck_assert_int_eq(failed, 1);
    ck_assert_int_eq(builds, 2);
    memo_cache_destroy(host.memos);
}

TEST(a_job_that_waits_for_a_memo_can_be_cancelled) {
    struct job_host host = bare_host();
    host.memos = memo_cache_create(1 << 20);
    const struct digest key = digest_of("a", 1);
    ck_assert_ptr_null(host.memos->find(host.memos, &key, NULL)); /* so we are its builder */
    atomic_bool cancelled = false;
    host.cancelled = &cancelled;
    pthread_t thread;
    void *failed;
    pthread_create(&thread, NULL, use_memo_on_thread, &host);
    cancelled = true;
    pthread_join(thread, &failed);
    ck_assert(failed && memo_cache_size(host.memos) == 0);
    host.memos->finish(host.memos, &key, NULL);
    memo_cache_destroy(host.memos);
}

TEST(the_suites_own_store_builds_once_for_each_level_of_kernel) {
    const struct job_host hosts[] = {plain_host(), plain_host(), host_with_kernels(KERNEL_SCALAR),
                                     bare_host()};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        ck_assert_int_eq(outcome_of(hosts[i], use_memo_twice, (char[]){"a"}).kind, FAILURE_NONE);
        ck_assert_int_eq(builds, i ? i : 1);
    }
}

static const void *build_with_scratch(struct job *job, const void *size) {
    const struct job_mark mark = job_mark(job);
    const void *kept = NULL;
    for (int i = 0; i < 4; i++) {
        kept = job_keep(job, memset(job_allocate(job, 9000, 1), 7, 9000), *(const size_t *)size);
        job_rewind(job, mark);
    }
    return kept;
}

static void use_kept(struct job *job, void *size) {
    const struct digest key = digest_of(size, sizeof(size_t));
    const unsigned char *kept = memo_get(job, &key, build_with_scratch, size);
    ck_assert(kept[*(size_t *)size - 1] == 7 && job->arena.charged >= 4 * *(size_t *)size);
}

TEST(what_a_memo_keeps_outlives_its_scratch_and_counts_against_the_cap) {
    struct job_host host = bare_host();
    host.memory_limit = 10000;
    ck_assert_int_eq(outcome_of(host, use_kept, &(size_t){2000}).kind, FAILURE_NONE);
    ck_assert_int_eq(outcome_of(host, use_kept, &(size_t){3000}).kind, FAILURE_OVER_BUDGET);
}
