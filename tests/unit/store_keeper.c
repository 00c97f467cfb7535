/* The breaker on a clock of our own, and the keeper over a backend that is held at a gate. */
#include "server/store/backlog.h"
#include "server/store/breaker.h"
#include "server/store/entry.h"
#include "server/store/keeper.h"
#include "tests/unit/store.h"

#include <semaphore.h>

static const struct failure fault = {FAILURE_UNAVAILABLE, .detail = "a fault"};

static uint64_t pause_after_fault(struct breaker *breaker, uint64_t now) {
    breaker_trip(breaker, HEALTH_DOWN, &fault, now);
    return breaker->retry_at - now;
}

TEST(the_pause_grows_until_the_store_has_been_well_for_a_while) {
    struct breaker breaker = {0};
    const uint64_t first = pause_after_fault(&breaker, CLOCK_SECOND);
    ck_assert_uint_eq(pause_after_fault(&breaker, breaker.retry_at), 2 * first);
    breaker.health = HEALTH_UP;
    ck_assert_uint_eq(pause_after_fault(&breaker, breaker.retry_at + CLOCK_SECOND), 4 * first);
    for (int i = 0; i < 100; i++)
        pause_after_fault(&breaker, breaker.retry_at);
    ck_assert_uint_eq(pause_after_fault(&breaker, breaker.retry_at), 2 * CLOCK_SECOND);
    breaker.health = HEALTH_UP;
    ck_assert_uint_eq(pause_after_fault(&breaker, breaker.retry_at + 60 * CLOCK_SECOND), first);
}

TEST(an_hour_of_flapping_is_a_line_a_minute_and_the_last_is_true) {
    struct breaker breaker = {0};
    int lines = 0;
    for (uint64_t second = 1; second <= 3600; second++) {
        breaker.health = second % 2 ? HEALTH_UP : HEALTH_DOWN;
        lines += breaker_take_news(&breaker, second * CLOCK_SECOND);
    }
    ck_assert(lines >= 60 && lines <= 68);
    breaker.health = breaker.told == HEALTH_UP ? HEALTH_DOWN : HEALTH_UP;
    ck_assert(breaker_take_news(&breaker, 3661 * CLOCK_SECOND));
    ck_assert(!breaker_take_news(&breaker, 9000 * CLOCK_SECOND));
}

TEST(a_long_outage_is_told_again_only_if_its_cause_has_changed) {
    struct breaker breaker = {0};
    breaker_trip(&breaker, HEALTH_DOWN, &(struct failure){.detail = "at first"}, CLOCK_SECOND);
    ck_assert(breaker_take_news(&breaker, CLOCK_SECOND));
    int lines = 0;
    for (uint64_t second = 2; second < 3600; second++) {
        breaker_trip(&breaker, HEALTH_DOWN, &fault, second * CLOCK_SECOND);
        lines += breaker_take_news(&breaker, second * CLOCK_SECOND);
        EXPECT(lines == (second > 60), "%d lines at %d s", lines, (int)second);
    }
}

static sem_t gate, at_gate, destroyed;
static atomic_int batches;

static void pass_gate(void) {
    sem_post(&at_gate);
    sem_wait(&gate);
}

static bool held_mend(struct backend *backend, struct failure *cause) {
    (void)backend, (void)cause;
    pass_gate();
    return true;
}

static struct link *held_connect(struct backend *backend, struct terms terms) {
    (void)terms;
    return (struct link *)backend;
}

static enum backend_result held_get(struct link *link, const struct digest *key, struct blob *entry,
                                    struct terms terms) {
    (void)link, (void)key, (void)entry, (void)terms;
    return BACKEND_ABSENT;
}

static enum backend_result held_put(struct link *link, const struct write *batch,
                                    struct terms terms) {
    (void)link, (void)terms;
    if (batch) {
        batches++;
        pass_gate();
    }
    return BACKEND_DONE;
}

static void held_disconnect(struct link *link) {
    (void)link;
}

static void held_destroy(struct backend *backend) {
    (void)backend;
    sem_post(&destroyed);
}

/* Its thread is stuck, as if in a resolver. */
static struct keeper *start_held(void) {
    static const struct backend_methods methods = {held_mend, held_connect,    held_get,
                                                   held_put,  held_disconnect, held_destroy};
    static struct backend backend = {&methods, "the gate", .largest_entry = ENTRY_LARGEST};
    sem_init(&gate, 0, 0);
    sem_init(&at_gate, 0, 0);
    sem_init(&destroyed, 0, 0);
    collect_log();
    struct keeper *keeper = keeper_start(links_create(&backend), 20 * CLOCK_MILLISECOND);
    sem_wait(&at_gate);
    return keeper;
}

static void submit(struct keeper *keeper, int count, size_t size) {
    const struct rendering rendering = item_rendering(1, size);
    while (count-- > 0)
        keeper_submit(keeper, &(struct digest){0}, &rendering);
    free(rendering.body.bytes);
}

/* With the first write at the gate. */
static struct keeper *start_writing(void) {
    struct keeper *keeper = start_held();
    sem_post(&gate);
    AWAIT(keeper_is_up(keeper));
    submit(keeper, 1, 0);
    sem_wait(&at_gate);
    return keeper;
}

static void stop_and_release(struct keeper *keeper) {
    keeper_stop(keeper);
    sem_post(&gate);
    sem_wait(&destroyed);
}

TEST(a_backend_that_never_answers_holds_up_neither_start_nor_stop) {
    struct keeper *keeper = start_held();
    submit(keeper, 1, TILE);
    const struct store_state state = keeper_state(keeper);
    ck_assert(!state.up && state.dropped_writes == 1 && state.pending_writes == 0);
    ck_assert_str_eq(log_text(),
                     "worldseed: the cache at the gate is down: it has not answered yet\n");
    stop_and_release(keeper);
}

TEST(writes_behind_a_stuck_one_are_bounded_in_bytes_and_do_not_hold_up_the_stop) {
    struct keeper *keeper = start_writing();
    submit(keeper, 40, 1 << 20);
    const struct store_state state = keeper_state(keeper);
    ck_assert_uint_eq(state.pending_writes, BACKLOG_MOST_BYTES >> 20);
    ck_assert_uint_eq(state.dropped_writes, 41 - state.pending_writes);
    stop_and_release(keeper);
    ck_assert_int_eq(batches, 1);
}

TEST(writes_that_waited_go_in_one_batch) {
    struct keeper *keeper = start_writing();
    submit(keeper, 100, 1000);
    sem_post(&gate);
    sem_post(&gate);
    AWAIT(keeper_state(keeper).writes == 101);
    ck_assert_int_eq(batches, 2);
    stop_and_release(keeper);
}
