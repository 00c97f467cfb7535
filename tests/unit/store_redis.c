/* Against a real redis-server. */
#include "tests/unit/store.h"

static struct server start_redis(const char *flags) {
    collect_log();
    return redis_start(hold_port().number, flags);
}

static struct store *open_url(const char *url) {
    return open_store((struct settings){.cache_url = url, .cache_timeout_ms = PATIENT_MS});
}

static const char *name_of(int item) {
    const struct digest key = item_key(item);
    char hex[DIGEST_HEX_LENGTH + 1];
    digest_hex(&key, DIGEST_HEX_LENGTH, hex);
    return format("worldseed:%s", hex);
}

TEST(a_key_has_a_prefix_and_an_expiry_in_the_chosen_database) {
    const struct server redis = start_redis("");
    keep_item(open_url(format("redis://localhost:%d/3", redis.port)), 1, 100);
    ck_assert_str_eq(redis_say(redis, "-n 3 KEYS '*'"), name_of(1));
    const long seconds = strtol(redis_say(redis, format("-n 3 TTL %s", name_of(1))), NULL, 10);
    ck_assert(seconds > 86000 && seconds <= 86400);
}

/* This form of IPv6 address works also where loopback has no ::1. */
TEST(an_ipv6_address_is_reached) {
    keep_item(open_url(format("redis://[::ffff:127.0.0.1]:%d", start_redis("").port)), 1, 100);
}

TEST(a_password_or_a_user_with_few_rights_gets_in) {
    const struct server redis =
        start_redis("--requirepass 'a b%s@' --user game on '>p:w' '~worldseed:*' +get +set");
    keep_item(open_url(format("redis://:a%%20b%%25s%%40@127.0.0.1:%d", redis.port)), 1, 100);
    ck_assert(has_item(open_url(format("redis://game:p:w@127.0.0.1:%d", redis.port)), 1, 100));
    ck_assert_str_eq(log_text(), "");
}

static const struct {
    const char *flags, *credentials, *database, *cause;
} refusals[] = {
    {"--requirepass other", "", "", "NOAUTH"},
    {"--requirepass other", ":hunter2@", "", "WRONGPASS"},
    {"--rename-command AUTH ''", ":hunter2@", "", "no AUTH command"},
    {"", "", "/99", "out of range"},
};

TEST_EACH(a_refusal_is_told_once_and_without_the_password, COUNT_OF(refusals)) {
    const struct server redis = start_redis(refusals[_i].flags);
    struct store *store = open_url(format("redis://%s127.0.0.1:%d%s", refusals[_i].credentials,
                                          redis.port, refusals[_i].database));
    AWAIT(store_state(store).errors >= 3);
    ck_assert(!store_is_up(store) && log_lines() == 1 && !strstr(log_text(), "hunter2"));
    EXPECT_CONTAINS(log_text(), refusals[_i].cause);
}

TEST(what_others_put_under_our_key_is_rejected_and_replaced) {
    const struct server redis = start_redis("");
    struct store *store = open_redis(redis.port, PATIENT_MS);
    const char *const commands[] = {
        format("SET %s ''", name_of(1)),
        format("SETRANGE %s 500 x", name_of(1)),
        format("SETRANGE %s 9000000 x", name_of(1)),
        format("RENAME %s %s", name_of(2), name_of(1)),
        format("RENAME list %s", name_of(1)),
    };
    redis_say(redis, "LPUSH list item");
    keep_item(store, 2, 1000);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        redis_say(redis, commands[i]);
        ck_assert(!has_item(store, 1, 1000) && store_state(store).rejected == i + 1);
        keep_item(store, 1, 1000);
        ck_assert(has_item(store, 1, 1000));
    }
    ck_assert_uint_eq(store_state(store).errors, 0);
}

TEST(a_connection_that_was_closed_while_idle_is_no_outage) {
    const struct server redis = start_redis("");
    struct store *store = open_redis(redis.port, PATIENT_MS);
    ck_assert_str_ne(redis_say(redis, "CLIENT KILL TYPE normal"), "0");
    keep_item(store, 1, TILE);
    ck_assert_str_ne(redis_say(redis, "CLIENT KILL TYPE normal"), "0");
    ck_assert(has_item(store, 1, TILE) && store_state(store).errors == 0);
    ck_assert_str_eq(log_text(), "");
}

TEST_EACH(reads_go_on_while_writes_are_refused, 2) {
    const struct server redis = start_redis("");
    struct store *store = open_redis(redis.port, PATIENT_MS);
    keep_item(store, 1, TILE);
    redis_say(redis,
              _i ? format("REPLICAOF 127.0.0.1 %d", hold_port().number) : "CONFIG SET maxmemory 1");
    for (int i = 0; i < 3; i++) {
        offer_item(store, 2, TILE);
        ck_assert(has_item(store, 1, TILE));
    }
    ck_assert_uint_eq(store_state(store).dropped_writes, 3);
    EXPECT_CONTAINS(log_text(), _i ? "takes no writes: READONLY" : "takes no writes: OOM");
    redis_say(redis, _i ? "REPLICAOF NO ONE" : "CONFIG SET maxmemory 0");
    keep_item(store, 2, TILE);
    AWAIT_LOG("is back");
    ck_assert_int_eq(log_lines(), 2);
}

TEST(a_dead_server_is_found_again_with_no_request) {
    const int port = hold_port().number;
    collect_log();
    struct store *store = open_redis(port, PATIENT_MS);
    for (int life = 0; life < 2; life++) {
        ck_assert(!has_item(store, 1, TILE) && !store_is_up(store));
        offer_item(store, 1, TILE);
        AWAIT(log_lines() == 2 * life + 1);
        const struct server redis = redis_start(port, "");
        AWAIT(log_lines() == 2 * life + 2);
        keep_item(store, 1, TILE);
        redis_kill(redis);
    }
    const char *outage =
        format("worldseed: the cache at redis://127.0.0.1:%d/0 is down: Connection "
               "refused\nworldseed: the cache at redis://127.0.0.1:%d/0 is back\n",
               port, port);
    ck_assert_str_eq(log_text(), format("%s%s", outage, outage));
    ck_assert_uint_eq(store_state(store).dropped_writes, 2);
}

/* It is found by a read, or else by a write too large for the socket's buffers. */
TEST_EACH(a_frozen_server_costs_one_timeout, 2) {
    const struct server redis = start_redis("");
    keep_item(open_redis(redis.port, PATIENT_MS), 1, TILE);
    struct store *store = open_redis(redis.port, 100);
    AWAIT(has_item(store, 1, TILE));
    redis_freeze(redis);
    if (_i)
        offer_item(store, 2, 8000000);
    else
        ck_assert(!has_item(store, 1, TILE));
    ck_assert(!store_is_up(store));
    for (int i = 0; i < 10000; i++) /* at a timeout each, this would outlast the test */
        EXPECT(!has_item(store, 1, TILE), "read %d", i);
    AWAIT_LOG("is down: no answer within --cache-timeout-ms");
    redis_thaw(redis);
    AWAIT(has_item(store, 1, TILE));
    ck_assert_uint_eq(store_state(store).rejected, 0);
}
