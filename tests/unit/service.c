/* The cache, the queue and coalescing. The one worker is held at a gate, so nothing here races. */
#include "server/service.h"
#include "tests/runner/ask.h"

#include <semaphore.h>

static struct job_host host;
static struct service *service;
static sem_t at_gate, gate, woken;

static void finish(void) {
    pool_destroy(host.pool);
    service_destroy(service);
}

static void start(size_t cache_limit, size_t queue_limit) {
    host = plain_host();
    host.pool = pool_create(1, queue_limit);
    service = service_create(&host, cache_limit);
    sem_init(&at_gate, 0, 0);
    sem_init(&gate, 0, 0);
    sem_init(&woken, 0, 0);
    runner_at_end(finish);
}

static void wait_at_gate(void *context) {
    (void)context;
    sem_post(&at_gate);
    sem_wait(&gate);
}

static void hold_the_worker(void) {
    static struct pool_task task = {.run = wait_at_gate};
    ck_assert(pool_submit(host.pool, &task, true));
    sem_wait(&at_gate);
}

static void wake(struct waiter *waiter) {
    (void)waiter;
    sem_post(&woken);
}

static void release_outcome(void *context) {
    const struct waiter *waiter = context;
    if (waiter->answer)
        answer_release(waiter->answer);
}

static struct waiter *submit(int seed, bool gzip) {
    const struct outcome bound =
        try_binding(format("/v1/noise.json?width=32&height=32&seed=%d", seed), NULL);
    struct waiter *waiter = JOB_NEW(lasting_job(), struct waiter);
    *waiter =
        (struct waiter){.request = job_copy(lasting_job(), &bound.request, sizeof bound.request),
                        .wants_gzip = gzip,
                        .wake = wake};
    job_defer(lasting_job(), release_outcome, waiter);
    service_submit(service, waiter);
    return waiter;
}

static void await(int count) {
    while (count-- > 0)
        sem_wait(&woken);
}

static enum provenance fetch(int seed, bool gzip) {
    const struct waiter *waiter = submit(seed, gzip);
    await(1);
    ck_assert(waiter->answer && waiter->gzipped == gzip);
    return waiter->provenance;
}

TEST_EACH(equal_requests_share_one_job_with_or_without_a_cache, 2) {
    start(_i ? 1 << 20 : 0, 1);
    hold_the_worker();
    const struct waiter *first = submit(1, false), *second = submit(1, true),
                        *third = submit(1, false);
    sem_post(&gate);
    await(3);
    ck_assert_int_eq(first->provenance, _i ? PROVENANCE_STORED : PROVENANCE_GENERATED);
    ck_assert(second->provenance == PROVENANCE_COLLAPSED &&
              third->provenance == PROVENANCE_COLLAPSED);
    ck_assert(first->body.bytes == third->body.bytes && second->gzipped && !third->gzipped);
    ck_assert(memcmp(decode_gzip(second->body.bytes, second->body.size), first->body.bytes,
                     first->body.size) == 0);
    ck_assert_uint_eq(service_state(service).jobs, 1);
}

TEST(a_full_queue_refuses_new_work_but_not_hits) {
    start(1 << 20, 2);
    fetch(0, false);
    hold_the_worker();
    const struct waiter *queued[] = {submit(1, false), submit(2, false), submit(2, false)};
    const struct waiter *refused = submit(3, false), *hit = submit(0, false),
                        *plain = submit(0, true);
    await(3);
    ck_assert(!refused->answer && refused->failure.kind == FAILURE_UNAVAILABLE);
    ck_assert(hit->answer && plain->answer && !plain->gzipped);
    sem_post(&gate);
    await(3);
    ck_assert(queued[0]->answer && queued[1]->answer && queued[2]->answer);
}

TEST(an_answer_is_compressed_once) {
    start(44000, 4); /* a quarter of this holds the answer, but not its gzip too */
    ck_assert_int_eq(fetch(1, false), PROVENANCE_STORED);
    const size_t plain_size = service_state(service).cache_size;
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(fetch(1, true), PROVENANCE_HIT);
    const struct service_state state = service_state(service);
    ck_assert(state.jobs == 1 && state.compressions == 1 && state.cache_entries == 1);
    ck_assert_uint_gt(state.cache_size, size_maximum(plain_size, 11000));
}

TEST(the_cache_keeps_to_its_bound_and_drops_the_least_recently_used) {
    start(60000, 4);
    fetch(0, false);
    for (int seed = 1; seed <= 30; seed++) {
        ck_assert_int_eq(fetch(seed, false), PROVENANCE_STORED);
        ck_assert_int_eq(fetch(0, false), PROVENANCE_HIT);
        ck_assert_uint_le(service_state(service).cache_size, 60000);
    }
    ck_assert_int_eq(fetch(29, false), PROVENANCE_HIT);
    ck_assert_int_eq(fetch(1, false), PROVENANCE_STORED);
}

TEST(a_failure_reaches_every_waiter_and_is_not_kept) {
    start(1 << 20, 4);
    host.memory_limit = 100;
    hold_the_worker();
    const struct waiter *first = submit(1, false), *second = submit(1, true);
    sem_post(&gate);
    await(2);
    ck_assert(first->failure.kind == FAILURE_OVER_BUDGET &&
              second->failure.kind == FAILURE_OVER_BUDGET);
    ck_assert_uint_eq(service_state(service).cache_entries, 0);
}
