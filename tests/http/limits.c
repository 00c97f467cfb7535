/* Each limit on what a client sends, and clients that are slow about it. */
#include "tests/http/http.h"

#include <poll.h>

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

static void expect_detail(struct reply reply, int status, const char *part) {
    EXPECT_CONTAINS(text_at(expect_problem(reply, status), "detail"), part);
}

static const char *nested(size_t depth) {
    return format("{\"bands\":%s%s}", repeated("[", depth - 1), repeated("]", depth - 1));
}

TEST(each_refusal_names_the_setting_that_lifts_it) {
    serve("--max-url-kb 1 --max-nesting 8 --max-body-kb 1 --max-cells 1000000 --max-job-mb 1 "
          "--max-work 50");
    const struct {
        const char *target, *body, *setting;
        int status;
    } cases[] = {
        {format("/v1/noise.png?_=%s", repeated("a", 1024)), NULL, "--max-url-kb", 414},
        {"/v1/terrain.png", repeated(" ", 1025), "--max-body-kb", 413},
        {"/v1/terrain.png", nested(9), "--max-nesting", 400},
        {"/v1/terrain.png", nested(8), "bands[0]", 400},
        {"/v1/noise.r16?width=1001&height=1000", NULL, "--max-cells", 422},
        {"/v1/noise.r16?width=1000&height=1000", NULL, "--max-job-mb", 422},
        {"/v1/noise.r16?width=1000&height=1000&type=worley", NULL, "--max-work", 422},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_detail(request("POST", cases[i].target, "", cases[i].body), cases[i].status,
                      cases[i].setting);
    ck_assert(metric("jobs_total") == 1);
}

TEST(the_longest_url_can_be_raised) {
    serve("--max-url-kb 64");
    const char *start = "/v1/noise/point.json?_=";
    const char *cookies = format("Cookie: a=%s\r\n", repeated("b", 4000));
    const char *longest = format("%s%s", start, repeated("a", (64 << 10) - strlen(start)));
    ck_assert_int_eq(request("GET", longest, cookies, NULL).status, 200);
    expect_problem(request("GET", format("%sa", longest), cookies, NULL), 414);
}

#if !UNDER_SANITIZER
TEST(a_large_server_lives_within_8_gb_of_addresses) {
    serve_under("prlimit --as=8000000000",
                "--workers 64 --max-work 1000000 --max-cells 4294967296");
    struct client clients[96];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = begin_get(format("/v1/noise.r16?width=%d&seed=%zu", i % 2 ? 1024 : 256, i));
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        ck_assert_int_eq(finish_get(clients[i]).status, 200);
    expect_detail(request("GET", "/v1/noise.r16?width=65536&height=65536", "", NULL), 422,
                  "--max-job-mb");
    ck_assert_uint_eq(get("/v1/noise.r16?width=4097&height=4097").size, (size_t)2 * 4097 * 4097);
}

TEST(a_machine_out_of_memory_is_a_503) {
    serve_under("prlimit --as=1000000000", "--workers 2 --max-cells 900000000 --max-job-mb 8000");
    expect_detail(request("GET", "/v1/noise.r16?width=20000&height=20000", "", NULL), 503,
                  "out of memory");
    get("/v1/noise.png");
    await_metric("job_memory_bytes", 0);
}
#endif

/* What each sends at once, before it goes on a byte at a time. */
static const char *const trickles[] = {
    "",
    "GET /",
    "GET / HTTP/1.1\r\nHost: a\r\nCookie: ",
    "POST /v1/noise.png HTTP/1.1\r\nHost: a\r\nContent-Length: 1000000\r\n\r\n",
};

TEST_EACH(a_client_that_trickles_its_request_is_cut_off, COUNT_OF(trickles)) {
    const struct client client = client_connect(serve("--request-timeout 0.5").port);
    client_write(client, trickles[_i], strlen(trickles[_i]));
    while (poll(&(struct pollfd){.fd = client.socket, .events = POLLIN}, 1, 30) == 0)
        client_write(client, "a", _i > 0);
    expect_detail(client_receive(client, false), 408, "--request-timeout");
    ck_assert_int_eq(fgetc(client.in), EOF);
    client_close(client);
    await_metric("connections", 1);
    ck_assert(metric("connections_cut_total") == 1);
}

/* Each cut of a silent client shows that the timeout has passed once more. */
static void outlast_the_request_timeout(int port) {
    expect_problem(finish_get(client_connect(port)), 408);
}

TEST(an_upload_earns_time_and_neither_a_wait_nor_an_idle_connection_is_timed) {
    const int port = serve("--request-timeout 0.5 --grace 0").port;
    const struct client uploading = client_connect(port), idle = client_connect(port);
    client_send(uploading, "POST", "/v1/noise.png", "Content-Length: 900002\r\n", NULL);
    client_write(uploading, repeated(" ", 900000), 900000);
    ck_assert_int_eq(client_get(idle, "/healthz").status, 200);
    const struct client waiting = begin_get(ENDLESS_JOB);
    outlast_the_request_timeout(port);
    client_write(uploading, "{}", 2);
    ck_assert_int_eq(finish_get(uploading).status, 200);
    ck_assert_int_eq(client_get(idle, "/healthz").status, 200);
    ck_assert(metric("requests_waiting") == 1 && metric("connections_cut_total") == 1);
    client_close(idle);
    client_close(waiting);
}

TEST(a_trickled_second_request_is_cut_off_like_silence) {
    const struct client client = client_connect(serve("--idle-timeout 1").port);
    ck_assert_int_eq(client_get(client, "/healthz").status, 200);
    while (poll(&(struct pollfd){.fd = client.socket, .events = POLLIN}, 1, 30) == 0)
        client_write(client, "a", 1);
    ck_assert_int_eq(finish_get(client).status, 0);
}

TEST(connections_past_the_limit_are_told_so_but_probes_answer) {
    const int port = serve("--max-connections 2").port;
    const struct client first = client_connect(port), second = client_connect(port);
    for (int i = 0; i < 3; i++)
        ck_assert(client_get(first, "/v1/noise.png").status == 200 &&
                  client_get(second, "/healthz").status == 200);
    const struct reply refusal = request("GET", "/v1/noise.png", "", NULL);
    expect_detail(refusal, 503, "--max-connections");
    EXPECT_HEADER(refusal, "Connection", "close");
    expect_detail(finish_get(client_connect(port)), 503, "--max-connections");
    EXPECT_HEADER(get("/healthz"), "Connection", "close");
    ck_assert(metric("connections") == 2 && metric("connections_refused_total") >= 1);

    client_close(second);
    while (request("GET", "/v1/noise.png", "", NULL).status != 200)
        continue;
    client_close(first);
}

TEST(the_bodies_of_all_requests_share_a_bound) {
    const int port = serve("--max-body-kb 256 --bodies-mb 16").port;
    const char *body = format("{}%s", repeated(" ", 250000));
    struct client clients[80];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = client_connect(port);
        client_send(clients[i], "POST", "/v1/noise/point.json", "Content-Length: 250002\r\n", NULL);
        client_write(clients[i], body, 250001);
    }
    while (metric("body_memory_bytes") < 12 << 20)
        continue;
    get("/v1/noise.png");
    ck_assert(metric("body_memory_bytes") <= 16 << 20);
    int refused = 0;
    for (size_t i = COUNT_OF(clients); i-- > 0;) {
        client_write(clients[i], " ", 1);
        const struct reply reply = finish_get(clients[i]);
        refused += reply.status != 200;
        if (reply.status != 200)
            expect_detail(reply, 503, "memory");
    }
    ck_assert(refused > 0 && refused < 40);
    await_metric("body_memory_bytes", 0);
}

TEST(a_large_body_means_the_same_as_a_small_one) {
    serve("");
    const char *padding = repeated(" ", 100000);
    const char *const targets[] = {"/v1/noise.json", "/v1/noise/chunks.ndjson"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        ck_assert(same_body(request("POST", targets[i], "", format("{\"seed\":3}%s", padding)),
                            get(format("%s?seed=3", targets[i]))));
        expect_detail(request("POST", targets[i], "", format("{\"sed\":3}%s", padding)), 400,
                      "seed");
    }
}
