/* The settings, and what holds of both backends. */
#include "tests/unit/store.h"

#include "server/store/entry.h"
#include "server/store/redis_url.h"

#include <pthread.h>
#include <unistd.h>

static void try_opening(struct job *job, void *settings) {
    store_open(job, settings);
}

static void try_url(struct job *job, void *text) {
    redis_url_read(job, text);
}

static const char *refusal(void (*attempt)(struct job *, void *), void *context) {
    struct job *job = lasting_job();
    ck_assert(!job_try(job, attempt, context) && job->failure.kind == FAILURE_INVALID);
    return job->failure.detail;
}

TEST(there_is_no_store_unless_one_is_asked_for) {
    ck_assert(!store_open(lasting_job(), &(struct settings){.cache_dir_mb = 1024}));
    ck_assert(!store_open(lasting_job(), &(struct settings){.cache_dir = cache_folder()}));
    ck_assert_int_ne(access(cache_folder(), F_OK), 0);
}

TEST(mistaken_settings_are_refused) {
    struct settings both = {.cache_dir = cache_folder(),
                            .cache_dir_mb = 1,
                            .cache_url = format("redis://127.0.0.1:%d", hold_port().number)};
    EXPECT_CONTAINS(refusal(try_opening, &both), "cannot both be given");
    struct settings file = {.cache_dir = format("%s/file", temporary_folder()), .cache_dir_mb = 1};
    write_file(file.cache_dir, "", 0);
    EXPECT_CONTAINS(refusal(try_opening, &file), "must be a folder");
}

TEST(a_url_is_read_in_full) {
    static const char *const cases[][2] = {
        {"redis://cache", "||cache|6379|0"},
        {"REDIS://my_cache-1.example:65535/", "||my_cache-1.example|65535|0"},
        {"redis://:secret@127.0.0.1/15", "|secret|127.0.0.1|6379|15"},
        {"redis://m%3Ae:a%40b%2f%25+c@[::1]:7/2", "m:e|a@b/%+c|::1|7|2"},
        {"redis://me:a@b/c:d?#@cache", "me|a@b/c:d?#|cache|6379|0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct redis_url url = redis_url_read(lasting_job(), cases[i][0]);
        ck_assert_str_eq(
            format("%s|%s|%s|%d|%d", url.user, url.password, url.host, url.port, url.database),
            cases[i][1]);
    }
}

TEST(a_malformed_url_is_refused_and_not_quoted) {
    const char *const cases[][2] = {
        {"rediss://:hunter2@cache", "no TLS"},
        {"http://:hunter2@cache", "does not start with"},
        {"hunter2", "does not start with"},
        {"redis://", "no valid host"},
        {"redis://:hunter2@", "no valid host"},
        {"redis://:hunter2@::1", "no valid host"},
        {format("redis://%0300d", 0), "no valid host"},
        {"redis://hunter2@cache", "no colon"},
        {"redis://:hunter2%@cache", "bad escape"},
        {"redis://:hunter2%00@cache", "bad escape"},
        {format("redis://:%01024d@cache", 0), "too long"},
        {"redis://me:hunter2", "port"},
        {"redis://cache:0", "port"},
        {"redis://cache:65536", "port"},
        {"redis://cache:99999999999999999999", "port"},
        {"redis://[::1", "IPv6"},
        {"redis://[hunter2]", "IPv6"},
        {"redis://cache/-1", "whole number"},
        {"redis://cache/4294967296", "whole number"},
        {"redis://cache/0?password=hunter2", "something more"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *detail = refusal(try_url, format("%s", cases[i][0]));
        EXPECT_CONTAINS(detail, cases[i][1]);
        EXPECT(!strstr(detail, "hunter2"), "%s", detail);
    }
}

/* All that a test opens lead to the same place. */
static struct store *open_either(bool redis) {
    static int port;
    if (redis && !port)
        port = redis_start(hold_port().number, "").port;
    return redis ? open_redis(port, PATIENT_MS) : open_folder(100);
}

TEST_EACH(what_is_put_is_got_up_to_the_largest_size, 2) {
    struct store *store = open_either(_i);
    const size_t sizes[] = {0, 1, TILE, ENTRY_LARGEST - ENTRY_OVERHEAD};
    for (int item = 0; item < 4; item++) {
        ck_assert(!has_item(store, item, sizes[item]));
        keep_item(store, item, sizes[item]);
        ck_assert(has_item(store, item, sizes[item]));
    }
    offer_item(store, 4, sizes[3] + 1);
    keep_item(store, 2, 10);
    ck_assert(has_item(store, 2, 10));
    const struct store_state state = store_state(store);
    ck_assert(state.up && state.hits == 5 && state.misses == 4 && state.rejected == 0);
    ck_assert(state.writes == 5 && state.dropped_writes == 1 && state.errors == 0);
}

TEST_EACH(closing_finishes_the_pending_writes, 2) {
    struct store *store = open_either(_i);
    for (int item = 0; item < 300; item++)
        put_item(store, item, 5000);
    close_store(store);
    store = open_either(_i);
    for (int item = 0; item < 300; item++)
        EXPECT(has_item(store, item, 5000), "item %d", item);
}

static void *read_in_vain(void *store) {
    EXPECT(!has_item(store, 1, TILE), "a hit");
    return NULL;
}

/* The timeout would outlast the test. */
TEST_EACH(a_reader_that_waits_can_be_called_off, 2) {
    const struct server redis = _i ? redis_start(hold_port().number, "") : (struct server){0};
    struct store *store =
        _i ? open_redis(redis.port, 600000)
           : open_store((struct settings){
                 .cache_dir = cache_folder(), .cache_dir_mb = 1, .cache_timeout_ms = 600000});
    keep_item(store, 1, TILE);
    sqlite3 *lock = _i ? NULL : cache_lock();
    if (_i)
        redis_freeze(redis);
    pthread_t reader;
    pthread_create(&reader, NULL, read_in_vain, store);
    store_stop_reading(store);
    pthread_join(reader, NULL);
    sqlite3_close(lock);
    ck_assert(store_is_up(store) && store_state(store).errors == 0);
}

enum { THREADS = 8, ITEMS_EACH = 50 };

struct worker {
    pthread_t thread;
    struct store *store;
    int first;
};

static void *put_and_get(void *context) {
    const struct worker *worker = context;
    for (int item = worker->first; item < worker->first + ITEMS_EACH; item++) {
        put_item(worker->store, item, 9000);
        for (int other = item % ITEMS_EACH; other < THREADS * ITEMS_EACH; other += ITEMS_EACH)
            has_item(worker->store, other, 9000);
    }
    return NULL;
}

TEST_EACH(two_stores_and_many_threads_share_one_place, 2) {
    struct store *stores[] = {open_either(_i), open_either(_i)};
    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.store = stores[i % 2], .first = i * ITEMS_EACH};
        pthread_create(&workers[i].thread, NULL, put_and_get, &workers[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    AWAIT(store_state(stores[0]).pending_writes + store_state(stores[1]).pending_writes == 0);
    for (int item = 0; item < THREADS * ITEMS_EACH; item++)
        EXPECT(has_item(stores[item % 2], item, 9000), "item %d", item);
    for (int i = 0; i < 2; i++)
        ck_assert(store_state(stores[i]).errors == 0 && store_state(stores[i]).rejected == 0);
}
