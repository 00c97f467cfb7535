/* --cache-url, against a real redis-server. */
#include "tests/http/store.h"

#include <signal.h>

TEST(replicas_share_their_work_and_mend_a_damaged_entry) {
    const struct server redis = redis_start(hold_port().number, "");
    const struct server first = replica_on_redis(redis.port), second = replica_on_redis(redis.port);
    generate_tile(first, 1);
    ck_assert(fetch_tile(second, 1) && replica_metric(second, LIGHT("jobs_total")) == 0);

    redis_say(redis, format("SETRANGE %s 1000 damage", redis_say(redis, "RANDOMKEY")));
    generate_tile(second, 1);
    ck_assert(replica_metric(second, "store_rejected_total") == 1);
    ck_assert(fetch_tile(first, 1) && replica_metric(first, LIGHT("jobs_total")) == 1);
    replica_stop(first);
    replica_stop(second);
}

TEST(a_redis_that_is_dead_at_the_start_or_dies_later_costs_no_answer) {
    const int port = hold_port().number;
    const char *complaint;
    const struct server replica = replica_start(
        format("--cache-url redis://:hunter2@127.0.0.1:%d --cache-timeout-ms 60000", port),
        &complaint);
    ck_assert_str_eq(
        complaint,
        format("worldseed: the cache at redis://127.0.0.1:%d/0 is down: Connection refused\n",
               port));
    for (int life = 0; life < 2; life++) {
        generate_tile(replica, 1);
        generate_tile(replica, 1);
        ck_assert(replica_metric(replica, "store_up") == 0);
        ck_assert_int_eq(client_request(replica.port, "GET", "/readyz", "", NULL).status, 200);

        const struct server redis = redis_start(port, "--requirepass hunter2");
        ck_assert_int_eq(replica_await_line(replica, "is back"), life);
        generate_tile(replica, 1);
        ck_assert(fetch_tile(replica, 1) && replica_metric(replica, "store_up") == 1);
        redis_kill(redis);
    }
    ck_assert(replica_metric(replica, "store_dropped_writes_total") == 4);
    kill(replica.pid, SIGTERM);
    ck_assert_int_le(replica_await_line(replica, "stopping"), 1);
    ck_assert_int_eq(server_wait(replica), 0);
}

TEST(a_hanging_redis_costs_one_timeout_and_is_used_again_when_it_wakes) {
    const struct server redis = redis_start(hold_port().number, "");
    const char *complaint;
    const struct server replica =
        replica_start(format("--cache-url redis://127.0.0.1:%d", redis.port), &complaint);
    AWAIT(fetch_tile(replica, 0));
    redis_freeze(redis);
    ck_assert(!fetch_tile(replica, 0));
    AWAIT(replica_metric(replica, "store_up") == 0);

    const double lookups = replica_metric(replica, "store_misses_total");
    for (int i = 0; i < 10; i++)
        ck_assert(!fetch_tile(replica, 0));
    ck_assert(replica_metric(replica, "store_misses_total") == lookups);
    replica_await_line(replica, "is down: no answer within --cache-timeout-ms");

    redis_thaw(redis);
    replica_await_line(replica, "is back");
    AWAIT(fetch_tile(replica, 0));

    redis_freeze(redis);
    ck_assert(!fetch_tile(replica, 1));
    kill(replica.pid, SIGTERM);
    replica_await_line(replica, "stopping");
    ck_assert_int_eq(server_wait(replica), 0);
}

TEST(a_read_that_hangs_does_not_hold_up_the_exit) {
    const struct server redis = redis_start(hold_port().number, "");
    const char *complaint;
    const struct server replica = replica_start(
        format("--cache-url redis://127.0.0.1:%d --cache-timeout-ms 600000 --grace 0", redis.port),
        &complaint);
    redis_freeze(redis);
    const struct client client = client_connect(replica.port);
    client_send(client, "GET", "/v1/noise.png", "", NULL);
    AWAIT(replica_metric(replica, "requests_waiting") == 1);
    replica_stop(replica);
    expect_problem(finish_get(client), 503);
}

TEST(a_hit_in_the_store_is_gzipped_for_one_who_asks) {
    const struct server replica = replica_on_redis(redis_start(hold_port().number, "").port);
    const struct reply plain = client_request(replica.port, "GET", "/v1/noise.json", "", NULL);
    AWAIT(replica_metric(replica, "store_writes_total") == 1);
    const struct reply packed =
        client_request(replica.port, "GET", "/v1/noise.json", "Accept-Encoding: gzip\r\n", NULL);
    EXPECT_CONTAINS(reply_header(packed, "Server-Timing"), "desc=store");
    ck_assert_str_eq(decode_gzip(packed.body, packed.size), plain.body);
    replica_stop(replica);
}
