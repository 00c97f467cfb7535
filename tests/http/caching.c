#include "tests/http/http.h"

#include <pthread.h>

#define CHUNK "/v1/terrain/chunks/1/2.json"

TEST(a_miss_is_stored_and_then_hit_under_any_spelling) {
    serve("");
    const struct reply first = get(CHUNK "?seed=7&gain=0.3");
    EXPECT_HEADER(first, "Cache-Status", "worldseed; fwd=uri-miss; stored");
    EXPECT_CONTAINS(reply_header(first, "ETag"), "W/\"");
    for (int i = 0; i < 3; i++) {
        const struct reply again = get(CHUNK "?gain=.30&size=64&seed=7&_=5&");
        EXPECT_HEADER(again, "Cache-Status", "worldseed; hit");
        EXPECT_HEADER(again, "ETag", reply_header(first, "ETag"));
        ck_assert(same_body(first, again));
    }
    ck_assert(metric("jobs_total") == 1 && metric("cache_hits_total") == 3);
}

TEST(replicas_agree_with_the_cache_on_or_off) {
    serve("--workers 3 --http-threads 2");
    const struct server other = server_start("--workers 1 --cache-mb 0 --memo-mb 0");
    const char *target = "/v1/terrain.png?width=700&height=400&preset=islands";
    const struct reply ours = get(target);
    for (int i = 0; i < 2; i++) {
        const struct reply theirs = client_request(other.port, "GET", target, "", NULL);
        EXPECT_HEADER(theirs, "Cache-Status", "worldseed; fwd=uri-miss");
        EXPECT_HEADER(theirs, "ETag", reply_header(ours, "ETag"));
        ck_assert(same_body(ours, theirs));
    }
    const struct client client = client_connect(other.port);
    client_send(client, "GET", target, format("If-None-Match: %s\r\n", reply_header(ours, "ETag")),
                NULL);
    const struct reply unchanged = client_receive(client, false);
    ck_assert_int_eq(unchanged.status, 304);
    EXPECT_HEADER(unchanged, "Content-Length", "");
    ck_assert_int_eq(fgetc(client.in), EOF);
    client_close(client);
    EXPECT_CONTAINS(client_request(other.port, "GET", "/metrics", "", NULL).body,
                    "worldseed_jobs_total{lane=\"heavy\"} 2\n");
    ck_assert_int_eq(server_stop(other), 0);
}

TEST(a_304_and_a_head_keep_their_connection_in_step) {
    const struct client client = client_connect(serve("").port);
    client_send(client, "HEAD", CHUNK, "", NULL);
    const struct reply head = client_receive(client, true), whole = client_get(client, CHUNK);
    EXPECT_HEADER(head, "Content-Length", format("%zu", whole.size));
    const char *tag = reply_header(whole, "ETag");
    const char *const conditions[] = {tag, tag + 2, format("\"other\", %s", tag), "*",
                                      "W/\"other\""};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        client_send(client, "GET", CHUNK, format("If-None-Match: %s\r\n", conditions[i]), NULL);
        const struct reply reply = client_receive(client, false);
        ck_assert_int_eq(reply.status, i < 4 ? 304 : 200);
        EXPECT_HEADER(reply, "ETag", tag);
        EXPECT_HEADER(reply, "Content-Length", format("%zu", whole.size));
    }
    client_close(client);
}

static const struct {
    const char *target;
    bool pinned;
} lifetimes[] = {
    {CHUNK "?version=1", true},
    {CHUNK "?version=1&preset=islands", true},
    {CHUNK, false},
    {"/v1/terrain.png?version=1", false},
    {"/v1/terrain.png?version=1&look=1", true},
    {"/v1/terrain.png?version=1&look=2", false},
    {"/v1/terrain.png?look=1", false},
    {"/v1/terrain.png?version=1&style=hillshade", false},
    {"/v1/terrain.png?version=1&style=terrarium", true},
    {"/v1/terrain/tiles.json?version=1&look=1", false},
    {"/v1/generators/terrain?version=1", false},
};

TEST(only_a_url_that_pins_everything_is_immutable) {
    serve("");
    for (size_t i = 0; i < 3 * COUNT_OF(lifetimes); i++)
        EXPECT_HEADER(get(lifetimes[i % COUNT_OF(lifetimes)].target), "Cache-Control",
                      lifetimes[i % COUNT_OF(lifetimes)].pinned
                          ? "public, max-age=31536000, immutable"
                          : "public, max-age=60");
    EXPECT_HEADER(request("GET", CHUNK "?version=1", "", "{\"seed\":1}"), "Cache-Control",
                  "public, max-age=60");
}

static const struct {
    const char *accepted;
    bool gzip;
} encodings[] = {{"gzip", true},         {"identity", false}, {"br, GZIP;q=0.5", true},
                 {"gzip;q=0", false},    {"*", true},         {"*, gzip; q=0.0", false},
                 {"deflate, br", false}, {"notgzip", false}};

TEST(text_is_gzipped_only_when_asked) {
    serve("");
    const struct reply plain = get(CHUNK);
    for (size_t i = 0; i < 3 * COUNT_OF(encodings); i++) {
        const size_t k = i % COUNT_OF(encodings);
        const struct reply reply =
            request("GET", CHUNK, format("Accept-Encoding: %s\r\n", encodings[k].accepted), NULL);
        EXPECT_HEADER(reply, "Content-Encoding", encodings[k].gzip ? "gzip" : "");
        EXPECT_HEADER(reply, "Vary", "Accept-Encoding");
        EXPECT_HEADER(reply, "ETag", reply_header(plain, "ETag"));
        ck_assert(strcmp(encodings[k].gzip ? decode_gzip(reply.body, reply.size) : reply.body,
                         plain.body) == 0);
        EXPECT_HEADER(get(CHUNK), "Content-Encoding", "");
    }
    ck_assert(metric("jobs_total") == 1 && metric("compressions_total") == 1);
    EXPECT_HEADER(request("GET", "/v1/noise.png", "Accept-Encoding: gzip\r\n", NULL),
                  "Content-Encoding", "");
}

TEST(a_hot_url_is_right_again_after_its_answer_was_evicted) {
    serve("--cache-mb 1");
    const struct reply first = get(CHUNK);
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 3; i++)
            ck_assert(same_body(first, get(CHUNK)));
        for (int i = 2; i < 82; i++)
            get(format(CHUNK "?seed=%d", 100 * round + i / 2));
        EXPECT_HEADER(get(CHUNK), "Cache-Status", "worldseed; fwd=uri-miss; stored");
    }
    ck_assert(metric("cache_bytes") <= 1 << 20 && metric("cache_evictions_total") > 0);
}

TEST(a_scan_of_cold_tiles_leaves_the_hot_ones) {
    serve("--cache-mb 2");
    for (int i = 0; i < 24; i++)
        get(format("/v1/terrain/tiles/14/%d/0.png", i / 2));
    for (int i = 0; i < 100; i++)
        get(format("/v1/terrain/tiles/14/%d/1.png", i));
    ck_assert(metric("cache_evictions_total") > 60);
    for (int i = 0; i < 12; i++)
        get(format("/v1/terrain/tiles/14/%d/0.png", i));
    ck_assert(metric("jobs_total") == 112 && metric("cache_hits_total") == 24);
}

TEST(a_crowd_asking_for_one_thing_costs_one_job) {
    serve("");
    struct client clients[12];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = begin_get("/v1/noise.r16?type=worley&width=600&height=600");
    int stored = 0, collapsed = 0;
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        const struct reply reply = finish_get(clients[i]);
        ck_assert_uint_eq(reply.size, (size_t)2 * 600 * 600);
        stored +=
            strcmp(reply_header(reply, "Cache-Status"), "worldseed; fwd=uri-miss; stored") == 0;
        collapsed +=
            strcmp(reply_header(reply, "Cache-Status"), "worldseed; fwd=uri-miss; collapsed") == 0;
    }
    ck_assert(stored == 1 && metric("jobs_total") == 1 &&
              metric("cache_collapsed_total") == collapsed);
}

enum { MIXED_SEEDS = 48 };
static struct reply expected[MIXED_SEEDS];

static void *fetch_mixed(void *port) {
    static atomic_uint turn;
    const struct client client = client_connect(*(int *)port);
    for (int i = 0; i < 150; i++) {
        const unsigned next = atomic_fetch_add(&turn, 1),
                       seed = next % 2 ? next / 2 % MIXED_SEEDS : next % 6;
        client_send(client, "GET", format(CHUNK "?seed=%u", seed),
                    next % 3 ? "" : "Accept-Encoding: gzip\r\n", NULL);
        const struct reply reply = client_receive(client, false);
        REQUIRE(reply.status == 200);
        REQUIRE(strcmp(next % 3 ? reply.body : decode_gzip(reply.body, reply.size),
                       expected[seed].body) == 0);
    }
    client_close(client);
    forget_all();
    return NULL;
}

TEST(answers_stay_right_while_threads_hit_compress_and_evict) {
    int port = serve("--cache-mb 1 --workers 3 --http-threads 3").port;
    for (int seed = 0; seed < MIXED_SEEDS; seed++)
        expected[seed] = get(format(CHUNK "?seed=%d", seed));
    pthread_t threads[6];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, fetch_mixed, &port);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    ck_assert(metric("cache_hits_total") > 0 && metric("cache_evictions_total") > 0);
}
