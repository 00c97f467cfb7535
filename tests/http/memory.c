/* The bounds on memory, and clients that would use it all up. */
#include "tests/http/http.h"

#define SMALL_BUDGET "--max-job-mb 32 --jobs-mb 64 --cache-mb 0"

/* It takes 26 MB to make, and 13 MB to keep, which is more than a socket holds. */
#define LARGE "/v1/noise.r32?octaves=1&width=1800&height=1800"

TEST(jobs_that_do_not_fit_together_take_turns) {
    const struct server server = serve("--workers 8 " SMALL_BUDGET);
    struct client clients[8];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = client_connect(server.port);
        client_send(clients[i], "HEAD", format(LARGE "&seed=%zu", i), "", NULL);
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        ck_assert(metric(HEAVY("job_memory_bytes")) <= (48 + 15) << 20);
        EXPECT_HEADER(client_receive(clients[i], true), "Content-Length", "12960000");
    }
    close_all(clients, COUNT_OF(clients));
    ck_assert(metric("jobs_total") == 8 && metric("jobs_failed_total") == 0);
    ck_assert(UNDER_SANITIZER || server_memory(server, "VmHWM") < 64 + 20);
}

TEST(a_job_whose_blocks_do_not_fit_together_runs_them_in_turn) {
    serve("--workers 8 " SMALL_BUDGET);
    get("/v1/noise/survey.json?octaves=1&width=2400&height=2400&seeds=16");
}

TEST(replies_that_nobody_reads_do_not_pile_up) {
    serve("--workers 1 --stall-timeout 3600 " SMALL_BUDGET);
    struct client clients[4];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = begin_get(format(LARGE "&seed=%zu", i));
        await_metric("requests_waiting", i < 2 ? 0 : (double)i - 1);
        await_metric("jobs_total", i < 2 ? (double)i + 1 : 2);
    }
    await_metric("jobs_awaiting_memory", 1);
    get("/v1/noise/tiles/14/0/0.png");
    ck_assert(metric(HEAVY("job_memory_bytes")) <= 48 << 20 && metric(HEAVY("jobs_total")) == 2);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        ck_assert_uint_eq(finish_get(clients[i]).size, (size_t)4 * 1800 * 1800);
    ck_assert(metric("jobs_restarted_total") > 0);
    await_metric("job_memory_bytes", 0);
}

TEST(a_stalled_reader_is_cut_once_a_job_waits_for_its_memory_and_not_before) {
    const int port = serve("--stall-timeout 0.01 --request-timeout 0.3 " SMALL_BUDGET).port;
    struct client stalled[2];
    for (size_t i = 0; i < COUNT_OF(stalled); i++) {
        stalled[i] = begin_get(format(LARGE "&seed=%zu", i));
        await_metric("jobs_total", (double)i + 1);
    }
    expect_problem(finish_get(client_connect(port)), 408); /* so they have stalled for a while */
    ck_assert(metric("connections_cut_total") == 1);
    ck_assert_int_eq(request("HEAD", LARGE "&seed=9", "", NULL).status, 200);
    ck_assert(metric("connections_cut_total") > 1);
    close_all(stalled, COUNT_OF(stalled));
}

/* Each holds an item of half a megabyte, and together they would hold more than the lane has. */
TEST(stalled_streams_cannot_keep_a_tile_out) {
    serve("--stall-timeout 0.05 " SMALL_BUDGET);
    struct client stalled[40];
    for (size_t i = 0; i < COUNT_OF(stalled); i++)
        stalled[i] =
            begin_get(format("/v1/noise/chunks.ndjson?octaves=1&rings=8&size=256&seed=%zu", i));
    while (metric("connections_cut_total") == 0)
        ck_assert(metric(LIGHT("job_memory_bytes")) <= 18 << 20);
    get("/v1/noise/tiles/14/0/0.png");
    close_all(stalled, COUNT_OF(stalled));
    await_metric("job_memory_bytes", 0);
}

TEST(heavy_requests_leave_half_of_the_memory_for_bodies_to_light_ones) {
    const int port = serve("--workers 1 --max-body-kb 256 --bodies-mb 16").port;
    const char *body = format("{}%s", repeated(" ", 250000));
    struct client clients[100];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = client_connect(port);
        client_send(clients[i], "POST", ENDLESS_JOB, "", body);
        while (metric("requests_waiting") + metric("http_requests_total{code=\"503\"}") <=
               (double)i)
            continue;
    }
    EXPECT_CONTAINS(client_receive(clients[99], false).body, "half of --bodies-mb");
    ck_assert_int_eq(request("POST", "/v1/noise/chunks/0/0.json", "", body).status, 200);
    close_all(clients, COUNT_OF(clients));
}
