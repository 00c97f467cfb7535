/* More work than the server can do, and work that nobody waits for. */
#include "tests/http/http.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

TEST(heavy_jobs_that_fill_their_queue_keep_nothing_else_out) {
    serve("--workers 1 --heavy-queue 1 --queue 0");
    const char *cached = "/v1/noise.json?width=300";
    get(cached);
    await_metric("jobs_running", 0);
    const struct client waiting[] = {begin_get(ENDLESS_JOB), begin_get(ENDLESS_JOB "&seed=1"),
                                     begin_get(ENDLESS_JOB "&seed=1"), begin_get(ENDLESS_JOB)};
    await_metric("requests_waiting", 4);
    await_metric(HEAVY("jobs_queued"), 1);

    expect_problem(request("GET", ENDLESS_JOB "&seed=2", "", NULL), 503);
    expect_problem(request("GET", "/v1/noise/chunks.ndjson?size=1000", "", NULL), 503);
    expect_problem(request("GET", "/v1/noise.png?width=9000&height=9000", "", NULL), 422);
    EXPECT_HEADER(get(cached), "Cache-Status", "worldseed; hit");
    EXPECT_HEADER(request("GET", cached, "Accept-Encoding: gzip\r\n", NULL), "Content-Encoding",
                  "gzip");
    get("/healthz");
    const char *const light[] = {"/v1/terrain/tiles/14/0/0.png", "/v1/terrain/chunks/5/5.json",
                                 "/v1/terrain/chunks.ndjson"};
    for (size_t i = 0; i < COUNT_OF(light); i++) {
        await_metric(LIGHT("jobs_running"), 0);
        get(light[i]);
    }
    ck_assert(metric(LIGHT("jobs_total")) == 11 && metric(LIGHT("jobs_refused_total")) == 0);
    ck_assert(metric(HEAVY("jobs_total")) == 1 && metric(HEAVY("jobs_refused_total")) == 2);
    ck_assert(metric("requests_waiting") == 4);
    close_all(waiting, COUNT_OF(waiting));
}

TEST(the_heavy_workers_alone_give_way_to_other_threads) {
    const struct server server = serve("--workers 3");
    const char *count_nicer =
        format("awk -v own=\"$(nice)\" '$19 > own' /proc/%d/task/*/stat | wc -l", (int)server.pid);
    long nicer;
    while ((nicer = strtol(shell(count_nicer).text, NULL, 10)) < 3)
        continue;
    ck_assert_int_eq(nicer, 3);
}

TEST(a_flood_of_tiles_is_answered_or_refused_one_by_one) {
    serve("--workers 1 --queue 2");
    struct client clients[40];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = begin_get(format("/v1/world/tiles/9/256/256.png?seed=%zu", i));
    int refused = 0;
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        const struct reply reply = finish_get(clients[i]);
        refused += reply.status != 200;
        if (reply.status != 200)
            EXPECT_CONTAINS(text_at(expect_problem(reply, 503), "detail"), "(--queue)");
    }
    ck_assert(refused > 0 && metric(LIGHT("jobs_refused_total")) == refused);
    ck_assert(refused <= 37 && metric("jobs_total") == 40 - refused);
}

TEST(running_and_queued_work_is_dropped_when_its_last_client_leaves) {
    serve("--workers 1");
    const struct client first = begin_get(ENDLESS_JOB);
    await_metric("jobs_running", 1);
    const struct client second = begin_get(ENDLESS_JOB), queued = begin_get(ENDLESS_JOB "&seed=1");
    await_metric("requests_waiting", 3);

    client_close(first);
    client_close(queued);
    await_metric("jobs_dropped_total", 1);
    ck_assert(metric("jobs_queued") == 0 && metric("jobs_running") == 1);
    ck_assert(metric("jobs_total") == 0);

    client_close(second);
    await_metric("jobs_dropped_total", 2);
    await_metric("connections", 1);
    ck_assert(metric("jobs_total") == 1 && metric("job_memory_bytes") == 0);
    ck_assert(metric("http_requests_total{code=\"499\"}") == 3);
    ck_assert(metric("http_requests_total{code=\"503\"}") == 0);
}

static void send_text(struct client client, const char *text) {
    client_write(client, text, strlen(text));
}

/* It is answered only once the sweep has seen the blocker leave, and so has seen it too. */
TEST_EACH(a_client_that_has_only_finished_sending_gets_its_answer, 2) {
    const int port = serve("--workers 1").port;
    const struct client bystander = client_connect(port), blocker = begin_get(ENDLESS_JOB);
    const struct client client = client_connect(port);
    await_metric("jobs_running", 1);
    setsockopt(client.socket, IPPROTO_TCP, TCP_CORK, &(int){1}, sizeof(int));
    send_text(client, format("GET /v1/noise.r16?width=300 HTTP/1.%d\r\nHost: a\r\n\r\n", _i));
    shutdown(client.socket, SHUT_WR);
    await_metric("jobs_queued", 1);
    client_close(blocker);
    if (_i == 1)
        ck_assert_int_eq(client_receive(client, false).status, 100);
    const struct reply reply = finish_get(client);
    ck_assert(reply.status == 200 && reply.size == (size_t)2 * 300 * 256);
    ck_assert(metric("jobs_dropped_total") == 1);
    client_close(bystander);
}

static const char *const unprobeable[] = {
    "GET " ENDLESS_JOB " HTTP/1.0\r\n\r\n",
    "GET /v1/noise/chunks.ndjson?type=perlin-reference&octaves=16&size=4096 HTTP/1.1\r\n"
    "Host: a\r\n\r\n",
};

TEST_EACH(a_stream_or_an_old_client_is_seen_to_leave, COUNT_OF(unprobeable)) {
    const int port = serve("--request-timeout 0.5").port;
    const struct client client = client_connect(port);
    send_text(client, unprobeable[_i]);
    await_metric("jobs_running", 1);
    expect_problem(finish_get(client_connect(port)), 408); /* so it has waited for a while */
    shutdown(client.socket, SHUT_WR);
    await_metric("connections", 1);
    await_metric("jobs_running", 0);
    ck_assert(metric("jobs_dropped_total") == 1);
    client_close(client);
}

TEST(a_job_that_takes_too_long_is_a_503) {
    serve("--max-seconds 0.2");
    EXPECT_CONTAINS(text_at(expect_problem(request("GET", ENDLESS_JOB, "", NULL), 503), "detail"),
                    "--max-seconds");
    ck_assert(metric("jobs_late_total") == 1 && metric("job_memory_bytes") == 0);
}
