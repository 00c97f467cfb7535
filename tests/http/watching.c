/* What an operator sees: the access log, Server-Timing and the metrics. */
#include "tests/http/http.h"

#define TILE "/v1/terrain/tiles/14/1/2.png"

static json_t *line_of(const char *path, const char *id) {
    const struct output found = shell(format("grep -F '\"id\":\"%s\"' %s", id, path));
    return decode_json(found.text, found.size); /* which two lines would fail */
}

TEST(each_reply_has_the_id_of_its_own_line_in_the_log) {
    const char *path = format("%s/log", temporary_folder());
    serve(format("--access-log >%s", path));
    struct reply replies[5];
    for (int i = 0; i < 4; i++)
        replies[i] = get(TILE);
    replies[4] = request("POST", "/v1/noise.png?seed=\"\x01\xff", "", NULL);
    ck_assert_int_eq(stop_serving(), 0);

    for (int i = 0; i < 5; i++) {
        json_t *line = line_of(path, reply_header(replies[i], "X-Request-Id"));
        ck_assert(number_at(line, "status") == replies[i].status && number_at(line, "ms") > 0);
        ck_assert_str_eq(text_at(line, "client"), "127.0.0.1");
        ck_assert_str_eq(text_at(line, "method"), i < 4 ? "GET" : "POST");
        ck_assert_str_eq(text_at(line, "target"), i < 4 ? TILE : "/v1/noise.png?seed=\"\x01?");
        if (i == 4)
            continue;
        ck_assert_str_eq(text_at(line, "cache"), i == 0 ? "miss" : "memory");
        ck_assert(number_at(line, "bytes") == (double)replies[i].size);
        ck_assert(same_body(replies[i], replies[0]));
        EXPECT_HEADER(replies[i], "ETag", reply_header(replies[0], "ETag"));
    }
}

static double duration(const char *timing, const char *name) {
    const char *start = format(", %s;dur=", name);
    EXPECT_CONTAINS(timing, start);
    return strtod(strstr(timing, start) + strlen(start), NULL);
}

TEST(server_timing_says_where_the_time_went) {
    serve("");
    const struct reply miss = request("GET", TILE, "Origin: http://a\r\n", NULL);
    const char *timing = reply_header(miss, "Server-Timing");
    EXPECT_CONTAINS(timing, "cache;desc=miss,");
    ck_assert(duration(timing, "work") > 0);
    ck_assert(duration(timing, "queue") + duration(timing, "work") <= duration(timing, "total"));
    EXPECT_HEADER(miss, "Timing-Allow-Origin", "*");
    for (int i = 0; i < 3; i++)
        EXPECT_HEADER(get(TILE), "Server-Timing", "cache;desc=memory");
}

TEST(requests_are_counted_by_status) {
    const struct client client = client_connect(serve("").port);
    for (int i = 0; i < 5; i++)
        client_get(client, i ? "/v1/noise.png" : "/nothing");
    const struct reply reply = client_get(client, "/metrics");
    client_close(client);
    EXPECT_CONTAINS(reply_header(reply, "Content-Type"), "text/plain; version=0.0.4");
    EXPECT_CONTAINS(reply.body, "worldseed_http_requests_total{code=\"200\"} 4\n");
    EXPECT_CONTAINS(reply.body, "worldseed_http_requests_total{code=\"404\"} 1\n");
    EXPECT_CONTAINS(reply.body, "worldseed_cache_hits_total{level=\"memory\"} 3\n");
}

/* promtool passes a histogram whose buckets do not add up. */
TEST(durations_are_counted_by_route_in_buckets_that_add_up) {
    serve("");
    for (int i = 0; i < 4; i++)
        get(TILE);
    get("/v1/noise/chunks/0/0.json");
    await_metric("http_request_duration_seconds_count{route=\"chunk\"}", 1);
    ck_assert(metric("http_request_duration_seconds_count{route=\"tile\"}") == 4);
    ck_assert(metric("http_request_duration_seconds_sum{route=\"tile\"}") > 0);

    const char *start = "_bucket{route=\"tile\",le=\"", *line = get("/metrics").body;
    double bound = 0, count = 0;
    while ((line = strstr(line + 1, start))) {
        const double next_bound = strtod(line + strlen(start), NULL);
        const double next_count = strtod(strchr(line, ' '), NULL);
        ck_assert(next_bound > bound && next_count >= count);
        bound = next_bound;
        count = next_count;
    }
    ck_assert(isinf(bound) && count == 4);
}

TEST(the_figures_of_the_process_are_the_systems_own) {
    const struct server server = serve("");
    get(TILE);
    await_metric("connections", 1);
    const double resident = metric("process_resident_memory_bytes") / (1 << 20);
    ck_assert_double_eq_tol(resident, server_memory(server, "VmRSS"), resident / 2);
    ck_assert(metric("process_cpu_seconds_total") > 0);

    const double descriptors = metric("process_open_fds");
    struct client clients[20];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = client_connect(server.port);
    await_metric("connections", 21);
    ck_assert_double_eq_tol(metric("process_open_fds"), descriptors + 20, 2.5);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        client_close(clients[i]);
}
