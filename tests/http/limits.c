/* Oversized input, a full queue, and stopping. */
#include "tests/http/http.h"

#include <signal.h>

static char *repeated(const char *text, size_t count) {
    char *all = remember(calloc(count * strlen(text) + 1, 1));
    for (char *next = all; count-- > 0;)
        next = stpcpy(next, text);
    return all;
}

TEST(a_body_over_the_limit_is_a_413_however_it_is_sent) {
    const struct client client = client_connect(serve("--max-body-kb 4").port);
    ck_assert_int_eq(
        request("POST", "/v1/noise.png", "", format("{}%s", repeated(" ", 4094))).status, 200);
    expect_problem(request("POST", "/v1/noise.png", "", repeated(" ", 4097)), 413);
    expect_problem(request("POST", "/v1/noise.png", "", repeated(" ", 3000000)), 413);
    expect_problem(
        request("POST", "/v1/noise.png", "Content-Length: 5000\r\nExpect: 100-continue\r\n", NULL),
        413);

    client_send(client, "POST", "/v1/noise.png", "Transfer-Encoding: chunked\r\n", NULL);
    const char *chunks = format("%s0\r\n\r\n", repeated("8\r\n        \r\n", 600));
    client_write(client, chunks, strlen(chunks));
    expect_problem(client_receive(client, false), 413);
    ck_assert_int_eq(client_get(client, "/healthz").status, 200);
    client_close(client);
}

TEST(a_long_url_is_answered) {
    serve("");
    get(format("/v1/noise.png?%s", repeated("_=1&", 2000)));
    expect_problem(request("GET", format("/v1/noise.png?%s", repeated("a&", 4000)), "", NULL), 400);
    expect_problem(request("GET", format("/v1/noise.png?seed=%s", repeated("a", 13000)), "", NULL),
                   414);
}

TEST(a_browsers_worth_of_cookies_is_answered) {
    serve("");
    for (size_t size = 7000; size <= 14000; size += 50)
        ck_assert_int_eq(request("GET", "/v1/noise/point.json",
                                 format("Cookie: a=%s\r\n", repeated("b", size)), NULL)
                             .status,
                         200);
}

TEST(a_log_that_nobody_reads_stops_nothing) {
    const char *pipe = format("%s/pipe", temporary_folder());
    ck_assert_int_eq(shell(format("mkfifo %s", pipe)).status, 0);
    const struct client client = client_connect(serve(format("--access-log 1<>%s", pipe)).port);
    for (int i = 0; i < 400; i++)
        ck_assert_int_eq(client_get(client, format("/healthz?%s", repeated("a", 5000))).status,
                         200);
    client_close(client);
    ck_assert(metric("log_lines_dropped_total") > 0);
}

TEST(clients_that_leave_halfway_do_no_harm) {
    const int port = serve("--grace 3600").port; /* so that one which lingers hangs the stop */
    const char *whole =
        "POST /v1/noise.png HTTP/1.1\r\nHost: a\r\nContent-Length: 10\r\n\r\n{\"seed\":1}";
    for (size_t size = 0; size <= strlen(whole); size++) {
        const struct client client = client_connect(port);
        client_write(client, whole, size);
        client_close(client);
    }
    get("/v1/noise.png");
}

TEST(a_full_queue_is_a_503_while_hits_and_health_still_answer) {
    serve("--workers 1 --queue 1 --grace 0");
    get("/v1/noise.png");
    struct client waiting[4];
    waiting[0] = begin_get(ENDLESS_JOB);
    await_metric("requests_waiting", 1);
    await_metric("jobs_queued", 0);
    waiting[1] = begin_get("/v1/noise.png?seed=1");
    waiting[2] = begin_get("/v1/noise.png?seed=1");
    waiting[3] = begin_get(ENDLESS_JOB);
    await_metric("requests_waiting", 4);

    expect_problem(request("GET", "/v1/noise.png?seed=2", "", NULL), 503);
    expect_problem(request("GET", "/v1/noise/chunks.ndjson", "", NULL), 503);
    expect_problem(request("GET", "/v1/noise.png?width=9000&height=9000", "", NULL), 422);
    EXPECT_HEADER(get("/v1/noise.png"), "Cache-Status", "worldseed; hit");
    get("/healthz");

    ck_assert_int_eq(stop_serving(), 0);
    for (size_t i = 0; i < COUNT_OF(waiting); i++)
        expect_problem(finish_get(waiting[i]), 503);
}

static void begin_stopping(struct server server) {
    runner_at_end(NULL);
    kill(server.pid, SIGTERM);
    while (request("GET", "/readyz", "", NULL).status == 200)
        continue;
}

TEST(sigterm_refuses_new_work_and_finishes_what_was_accepted) {
    const struct server server = serve("--grace 200");
    const struct client idle = client_connect(server.port), slow = client_connect(server.port);
    client_send(slow, "POST", "/v1/noise/chunks.ndjson",
                "Content-Length: 2\r\nExpect: 100-continue\r\n", NULL);
    ck_assert_int_eq(client_receive(slow, false).status, 100);

    begin_stopping(server);
    expect_problem(request("GET", "/readyz", "", NULL), 503);
    expect_problem(request("GET", "/v1/noise.png", "", NULL), 503);
    get("/healthz");

    client_write(slow, "{}", 2);
    const struct reply reply = finish_get(slow);
    ck_assert(reply.status == 200 && strstr(reply.body, "\"chunk\":[1,1],\"generator\""));
    ck_assert_int_eq(server_wait(server), 0);
    client_close(idle);
}

TEST(a_second_signal_cuts_the_grace_short) {
    const struct server server = serve("--grace 3600 --workers 1");
    const struct client client = begin_get(ENDLESS_JOB);
    await_metric("requests_waiting", 1);
    const struct client stream =
        begin_get("/v1/noise/chunks.cborseq?type=worley&size=900&rings=30");
    await_metric("requests_waiting", 3);
    begin_stopping(server);
    ck_assert_int_eq(server_stop(server), 0);
    expect_problem(finish_get(client), 503);
    client_close(stream);
}
