/* What a live server's tiles cost: beside heavy jobs, with every guard on, and from a store. */
#include "tests/bench/bench.h"

#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/require.h"

#include <poll.h>
#include <string.h>

enum { TILES = 20, HEAVY_JOBS = 4, REQUESTS_A_ROUND = 4000, ROUNDS = 21 };

#define KEY "a-key-for-the-benchmark"

struct pair {
    struct server ours, theirs;
};

static void stop_both(struct pair pair) {
    REQUIRE(server_stop(pair.ours) == 0 && server_stop(pair.theirs) == 0);
}

static void await_metric(struct server server, const char *line) {
    while (!strstr(client_request(server.port, "GET", "/metrics", "", NULL).body, line))
        poll(NULL, 0, 1);
}

/* One at a time, so this is how long a client waits. */
static double seconds_a_tile(struct server server, const char *source) {
    const struct client client = client_connect(server.port);
    const double start = bench_seconds();
    for (int i = 0; i < TILES; i++) {
        const struct reply reply =
            client_get(client, format("/v1/world/tiles/13/%d/4096.png?seed=42", 4086 + i));
        REQUIRE(reply.status == 200 && strstr(reply_header(reply, "Server-Timing"), source));
    }
    const double seconds = bench_seconds() - start;
    client_close(client);
    forget_all();
    return seconds / TILES;
}

static struct server start_without_cache(const char *flags) {
    const struct server server = server_start(format("--workers 2 --cache-mb 0 %s", flags));
    seconds_a_tile(server, "desc=miss");
    return server;
}

static double generated(void *context) {
    return seconds_a_tile(((struct pair *)context)->theirs, "desc=miss");
}

static double generated_beside_heavy_jobs(void *context) {
    const struct server server = ((struct pair *)context)->ours;
    struct client clients[HEAVY_JOBS];
    for (int i = 0; i < HEAVY_JOBS; i++) {
        clients[i] = client_connect(server.port);
        client_send(
            clients[i], "GET",
            format("/v1/noise.r16?type=perlin-reference&octaves=16&width=4096&height=4096&seed=%d",
                   i),
            "", NULL);
    }
    await_metric(server, "jobs_running{lane=\"heavy\"} 2");
    const double seconds = seconds_a_tile(server, "desc=miss");
    await_metric(server, "jobs_running{lane=\"heavy\"} 2");
    for (int i = 0; i < HEAVY_JOBS; i++)
        client_close(clients[i]);
    await_metric(server, "requests_waiting 0");
    return seconds;
}

static void bench_lanes(void) {
    const char *work = "live: tile beside heavy jobs";
    if (!bench_wants(work))
        return;
    struct pair pair = {start_without_cache(""), start_without_cache("")};
    bench_run((struct contest){work, "an idle server", 0.6, ROUNDS, generated_beside_heavy_jobs,
                               generated, &pair});
    stop_both(pair);
}

static double fetched(void *context) {
    return seconds_a_tile(((struct pair *)context)->ours, "desc=store");
}

static void bench_store(const char *work, const char *flags) {
    if (!bench_wants(work))
        return;
    struct pair pair = {start_without_cache(flags), start_without_cache("")};
    await_metric(pair.ours, "store_pending_writes 0");
    bench_run((struct contest){work, "generating it", 6, ROUNDS, fetched, generated, &pair});
    stop_both(pair);
}

static void bench_stores(void) {
    const int port = bench_free_port();
    const struct server redis = process_start(format(
        "exec redis-server --bind 127.0.0.1 --port %d --save '' --loglevel notice >&2", port));
    for (char line[512] = ""; !strstr(line, "Ready to accept");)
        REQUIRE(fgets(line, sizeof line, redis.errors));
    bench_store("live: tile from --cache-dir", format("--cache-dir %s/cache", temporary_folder()));
    bench_store("live: tile from --cache-url", format("--cache-url redis://127.0.0.1:%d", port));
    server_stop((struct server){redis.pid, .errors = freopen("/dev/null", "r", redis.errors)});
}

static double seconds_a_hit(struct server server) {
    return bench_seconds_a_request(server.port, "/v1/world/tiles/14/8192/8192.png?seed=42&key=" KEY,
                                   REQUESTS_A_ROUND);
}

static double guarded_hit(void *context) {
    return seconds_a_hit(((struct pair *)context)->ours);
}

static double open_hit(void *context) {
    return seconds_a_hit(((struct pair *)context)->theirs);
}

/* The servers take turns on one core, and the client has the other. */
static void bench_guards(void) {
    const char *work = "live: hit with key, limit and log";
    if (!bench_wants(work))
        return;
    const char *keys = format("%s/keys", temporary_folder());
    write_file(keys, KEY, strlen(KEY));
    bench_use_cores(FIRST_CORE);
    struct pair pair = {
        server_start(format("--workers 1 --api-keys %s --rate-limit 1e6 --access-log >%s/log", keys,
                            temporary_folder())),
        server_start("--workers 1")};
    bench_use_cores(SECOND_CORE);
    bench_run((struct contest){work, "with none", 0.6, ROUNDS, guarded_hit, open_hit, &pair});
    stop_both(pair);
}

void bench_production(void) {
    bench_use_cores(BOTH_CORES);
    bench_lanes();
    bench_stores();
    bench_guards();
}
