/* SIGTERM. */
#include "tests/http/http.h"

#include <signal.h>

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
    await_metric("requests_waiting", 2);
    begin_stopping(server);
    ck_assert_int_eq(server_stop(server), 0);
    expect_problem(finish_get(client), 503);
    client_close(stream);
}

TEST(a_stop_finishes_running_and_queued_jobs) {
    const struct server server = serve("--workers 1 --grace 200");
    struct client clients[3];
    const char *slow = "/v1/noise.r16?type=perlin-reference&width=600&height=600";
    for (int i = 0; i < 3; i++) {
        clients[i] = client_connect(server.port);
        client_send(clients[i], "POST", format("%s&seed=%d", slow, i),
                    "Content-Length: 2\r\nExpect: 100-continue\r\n", NULL);
        ck_assert_int_eq(client_receive(clients[i], false).status, 100);
    }
    for (int i = 0; i < 3; i++)
        client_write(clients[i], "{}", 2);
    kill(server.pid, SIGTERM);
    for (int i = 0; i < 3; i++) {
        const struct reply reply = finish_get(clients[i]);
        ck_assert(reply.status == 200 && reply.size == (size_t)2 * 600 * 600);
    }
    runner_at_end(NULL);
    ck_assert_int_eq(server_wait(server), 0);
}

TEST(during_the_stop_delay_only_readiness_fails) {
    const struct server server = serve("--stop-delay 3000 --grace 3000");
    for (int i = 0; i < 3; i++)
        EXPECT_HEADER(get("/v1/noise.png"), "Connection", "");
    begin_stopping(server);
    EXPECT_HEADER(get("/v1/noise.png"), "Connection", "close");
    EXPECT_HEADER(get("/v1/noise.png?seed=1"), "Connection", "close");
    ck_assert(metric("ready") == 0);
    ck_assert_int_eq(server_stop(server), 0);
}

TEST(what_outlasts_the_grace_is_a_503) {
    serve("--workers 1 --grace 0");
    const struct client running = begin_get(ENDLESS_JOB), queued = begin_get(ENDLESS_JOB "&seed=1");
    await_metric("requests_waiting", 2);
    ck_assert_int_eq(stop_serving(), 0);
    EXPECT_CONTAINS(text_at(expect_problem(finish_get(running), 503), "detail"), "stopping");
    expect_problem(finish_get(queued), 503);
}
