/* The cache, the queue and coalescing. The one worker is held at a gate, so nothing here races. */
#include "server/service.h"
#include "server/clock.h"
#include "tests/runner/ask.h"

#include <sched.h>
#include <semaphore.h>

static struct job_host host;
static struct service_plan plan;
static struct service *service;
static size_t lane_memory[LANE_COUNT] = {16 << 20, 16 << 20};
static sem_t at_gate, gate, woken;

#define TIME_LIMIT (3600 * CLOCK_SECOND)

static void finish(void) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        pool_destroy(plan.lanes[i].pool);
    pool_destroy(plan.compressors);
}

static void start(size_t cache_limit, size_t queue_limit) {
    host = plain_host();
    plan = (struct service_plan){&host, .cache_limit = cache_limit, .time_limit = TIME_LIMIT};
    for (size_t i = 0; i < LANE_COUNT; i++)
        plan.lanes[i] = lane_create(lasting_job(), pool_create(1, queue_limit, POOL_FOREGROUND),
                                    lane_memory[i]);
    plan.compressors = pool_create(1, 1, POOL_FOREGROUND);
    service = service_create(lasting_job(), &plan);
    sem_init(&at_gate, 0, 0);
    sem_init(&gate, 0, 0);
    sem_init(&woken, 0, 0);
    runner_at_end(finish);
}

static struct lane_state light(void) {
    return service_state(service).lanes[LANE_LIGHT];
}

static void wait_at_gate(void *context) {
    (void)context;
    sem_post(&at_gate);
    sem_wait(&gate);
}

static void hold(struct pool *pool) {
    static struct pool_task task = {.run = wait_at_gate};
    ck_assert(pool_submit(pool, &task, true));
    sem_wait(&at_gate);
}

static void hold_the_worker(void) {
    hold(plan.lanes[LANE_LIGHT].pool);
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

static struct request *bind_target(const char *target) {
    const struct outcome bound = try_binding(target, NULL);
    return job_copy(lasting_job(), &bound.request, sizeof bound.request);
}

static struct waiter *submit_as(const char *target, bool gzip, const atomic_bool *gone) {
    struct waiter *waiter = JOB_NEW(lasting_job(), struct waiter);
    *waiter = (struct waiter){bind_target(target), .wants_gzip = gzip, .gone = gone, .wake = wake};
    job_defer(lasting_job(), release_outcome, waiter);
    service_submit(service, waiter);
    return waiter;
}

static const char *small(int seed) {
    return format("/v1/noise.json?width=32&height=32&seed=%d", seed);
}

static struct waiter *submit(int seed, bool gzip) {
    return submit_as(small(seed), gzip, NULL);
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
    ck_assert_uint_eq(light().jobs, 1);
}

TEST(a_full_queue_refuses_new_work_but_not_hits) {
    start(1 << 20, 2);
    fetch(0, false);
    hold_the_worker();
    const struct waiter *queued[] = {submit(1, false), submit(2, false), submit(2, false)};
    const struct waiter *refused = submit(3, false), *hit = submit(0, false),
                        *packed = submit(0, true);
    await(3);
    ck_assert(!refused->answer && refused->failure.kind == FAILURE_UNAVAILABLE);
    ck_assert(hit->answer && packed->answer && packed->gzipped);
    sem_post(&gate);
    await(3);
    ck_assert(queued[0]->answer && queued[1]->answer && queued[2]->answer);
}

TEST(an_answer_is_sent_plain_rather_than_wait_for_a_busy_compressor) {
    start(1 << 20, 1);
    fetch(0, false);
    fetch(1, false);
    hold(plan.compressors);
    const struct waiter *queued = submit(0, true), *surplus = submit(1, true);
    await(1);
    ck_assert(surplus->answer && !surplus->gzipped && !queued->answer);
    service_sweep(service, clock_now() + CLOCK_SECOND);
    await(1);
    ck_assert(queued->answer && !queued->gzipped);
    sem_post(&gate);
    ck_assert_int_eq(fetch(0, true), PROVENANCE_HIT);
}

TEST(an_answer_is_compressed_once) {
    start(44000, 4); /* a quarter of this holds the answer, but not its gzip too */
    ck_assert_int_eq(fetch(1, false), PROVENANCE_STORED);
    const size_t plain_size = service_state(service).cache_size;
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(fetch(1, true), PROVENANCE_HIT);
    const struct service_state state = service_state(service);
    ck_assert(light().jobs == 1 && state.compressions == 1 && state.cache_entries == 1);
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

TEST(a_new_hot_set_replaces_the_old_one) {
    start(60000, 4);
    for (int set = 0; set < 3; set++)
        for (int i = 0; i < 12; i++)
            ck_assert_int_eq(fetch(10 * set + i / 2 % 3, false),
                             i < 6 && i % 2 == 0 ? PROVENANCE_STORED : PROVENANCE_HIT);
    ck_assert_int_eq(fetch(0, false), PROVENANCE_STORED);
}

TEST(queued_work_is_dropped_once_its_last_waiter_has_gone) {
    static atomic_bool first_gone, second_gone;
    start(1 << 20, 1);
    hold_the_worker();
    const struct waiter *first = submit_as(small(1), false, &first_gone);
    submit_as(small(1), false, &second_gone);
    first_gone = true;
    service_sweep(service, clock_now());
    ck_assert(light().load.queued == 1 && light().dropped == 0);

    second_gone = true;
    service_sweep(service, clock_now());
    await(2);
    ck_assert(light().load.queued == 0 && light().dropped == 1 && !first->answer);
    const struct waiter *later = submit(1, false);
    sem_post(&gate);
    await(1);
    ck_assert(later->answer && light().jobs == 1);
}

TEST(time_in_the_queue_counts_towards_the_limit) {
    start(1 << 20, 1);
    hold_the_worker();
    const uint64_t before = clock_now();
    const struct waiter *waiter = submit(1, false);
    service_sweep(service, before + TIME_LIMIT);
    ck_assert_uint_eq(light().late, 0);
    service_sweep(service, clock_now() + TIME_LIMIT + 1);
    await(1);
    EXPECT_CONTAINS(waiter->failure.detail, "--max-seconds");
    ck_assert(light().late == 1 && light().jobs == 0);
    sem_post(&gate);
}

static void await_one_in_line(struct budget *budget) {
    while (budget_line_length(budget) == 0)
        sched_yield();
}

#define SIX_MEGABYTES "/v1/noise.r16?width=1000&height=1000"

TEST(a_job_that_is_refused_memory_starts_again_when_there_is_some) {
    start(0, 1);
    struct budget *memory = plan.lanes[LANE_HEAVY].memory;
    budget_add(memory, 11 << 20);
    const struct waiter *waiter = submit_as(SIX_MEGABYTES, false, NULL);
    await_one_in_line(memory);
    ck_assert_int_eq(fetch(1, false), PROVENANCE_GENERATED);
    budget_subtract(memory, 11 << 20);
    await(1);
    ck_assert(waiter->answer && waiter->body.size == 2000000);
    ck_assert_uint_ge(service_state(service).lanes[LANE_HEAVY].restarts, 1);
    ck_assert_uint_eq(budget_used(memory), answer_size(waiter->answer));
}

TEST(a_wait_for_memory_can_be_cancelled_and_a_later_request_gets_a_new_job) {
    static atomic_bool gone;
    start(0, 1);
    struct budget *memory = plan.lanes[LANE_HEAVY].memory;
    budget_add(memory, 16 << 20);
    const struct waiter *first = submit_as(SIX_MEGABYTES, false, &gone);
    await_one_in_line(memory);
    gone = true;
    service_sweep(service, clock_now());
    const struct waiter *later = submit_as(SIX_MEGABYTES, false, NULL);
    await(1);
    ck_assert_int_eq(first->failure.kind, FAILURE_UNAVAILABLE);
    budget_subtract(memory, 16 << 20);
    await(1);
    ck_assert(later->answer && later->provenance == PROVENANCE_GENERATED);
}

TEST(a_job_beyond_the_light_lanes_memory_moves_and_frees_its_worker) {
    lane_memory[LANE_LIGHT] = 200000;
    start(0, 1);
    hold(plan.lanes[LANE_HEAVY].pool);
    const struct waiter *tile = submit_as("/v1/noise.r16", false, NULL);
    while (pool_load(plan.lanes[LANE_HEAVY].pool).queued == 0)
        sched_yield();
    ck_assert_int_eq(fetch(1, false), PROVENANCE_GENERATED);
    sem_post(&gate);
    await(1);
    ck_assert(tile->answer && light().restarts >= 1 && light().jobs == 1);
}

TEST(a_job_beyond_all_memory_fails_and_holds_none) {
    start(0, 1);
    const struct waiter *huge = submit_as("/v1/noise.r16?width=3000&height=3000", false, NULL);
    await(1);
    EXPECT_CONTAINS(huge->failure.detail, "--jobs-mb");
    ck_assert_uint_eq(budget_used(plan.lanes[LANE_HEAVY].memory), 0);
}

TEST(a_job_does_not_wait_for_what_its_own_stream_holds_ahead) {
    start(0, 1);
    const struct lane *lane = &plan.lanes[LANE_HEAVY];
    budget_add(lane->memory, lane->ahead->limit + (2 << 20));
    const struct waiter *waiter = submit_as("/v1/noise.r16?width=1350&height=1350", false, NULL);
    await_one_in_line(lane->memory);
    budget_subtract(lane->memory, 2 << 20);
    await(1);
    ck_assert_ptr_nonnull(waiter->answer);
}

TEST(an_answer_that_is_evicted_while_it_is_held_counts_against_its_lane) {
    start(60000, 4);
    struct waiter *holder = submit(0, false);
    await(1);
    ck_assert_uint_eq(light().memory, 0);
    for (int seed = 1; light().memory == 0; seed++)
        fetch(seed, false);
    ck_assert_uint_eq(light().memory, answer_size(holder->answer));
    release_outcome(holder);
    holder->answer = NULL;
    ck_assert_uint_eq(light().memory, 0);
}

static const struct {
    const char *target;
    enum lane_kind lane;
} lanes[] = {
    {"/v1/world/chunks/0/0.glb?size=256", LANE_LIGHT},
    {"/v1/world/tiles/19/0/0@2x.png", LANE_LIGHT},
    {"/v1/terrain/tiles/14/0/0@2x.png?preset=islands", LANE_LIGHT},
    {"/v1/world/chunks.ndjson?rings=32", LANE_LIGHT},
    {"/v1/world/point.json", LANE_LIGHT},
    {"/v1/world/tiles.json", LANE_LIGHT},
    {"/v1/world.r16?width=257&height=257", LANE_LIGHT},
    {"/v1/generators", LANE_LIGHT},
    {"/v1/voxels/chunks/0/0.glb?depth=384", LANE_LIGHT},
    {"/v1/voxels/tiles/17/0/0.png?depth=4096", LANE_LIGHT},
    {"/v1/voxels/tiles/17/0/0.png?style=indexed", LANE_HEAVY},
    {"/v1/voxels.cbor", LANE_HEAVY},
    {"/v1/world/chunks/0/0.json?size=1024", LANE_HEAVY},
    {"/v1/world.png?scale=4", LANE_HEAVY},
    {"/v1/noise/tiles/14/0/0@2x.png?type=worley&octaves=16&wavelength=100000", LANE_HEAVY},
    {"/v1/world/find.json?kind=spawn", LANE_HEAVY},
    {"/v1/noise/survey.json?width=8&height=8", LANE_HEAVY},
};

TEST(a_lane_follows_from_the_size_of_the_work_not_its_route) {
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        EXPECT(lane_of(bind_target(lanes[i].target)) == lanes[i].lane, "%s", lanes[i].target);
}
