#include "tests/http/http.h"

#include <sched.h>

static struct server server;

static void expect_clean_stop(void) {
    ck_assert_int_eq(stop_serving(), 0);
}

struct server serve(const char *flags) {
    runner_at_end(expect_clean_stop);
    return server = server_start(flags);
}

int stop_serving(void) {
    runner_at_end(NULL);
    return server_stop(server);
}

struct reply request(const char *method, const char *target, const char *headers,
                     const char *body) {
    return client_request(server.port, method, target, headers, body);
}

struct reply get(const char *target) {
    const struct reply reply = request("GET", target, "", NULL);
    EXPECT(reply.status == 200, "%s: %d %s", target, reply.status, reply.body);
    return reply;
}

json_t *get_json(const char *target) {
    const struct reply reply = get(target);
    return decode_json(reply.body, reply.size);
}

struct client begin_get(const char *target) {
    const struct client client = client_connect(server.port);
    client_send(client, "GET", target, "", NULL);
    return client;
}

struct reply finish_get(struct client client) {
    const struct reply reply = client_receive(client, false);
    client_close(client);
    return reply;
}

json_t *expect_problem(struct reply reply, int status) {
    EXPECT(reply.status == status, "%d: %.300s", reply.status, reply.body);
    EXPECT_HEADER(reply, "Content-Type", "application/problem+json");
    EXPECT_HEADER(reply, "Cache-Control", "no-store");
    EXPECT_HEADER(reply, "Retry-After", status == 503 ? "1" : "");
    json_t *problem = decode_json(reply.body, reply.size);
    ck_assert(number_at(problem, "status") == status && *text_at(problem, "title") &&
              *text_at(problem, "detail"));
    return problem;
}

double metric(const char *name) {
    const char *start = format("\nworldseed_%s ", name),
               *line = strstr(get("/metrics").body, start);
    EXPECT(line, "no metric %s", name);
    return strtod(line + strlen(start), NULL);
}

void await_metric(const char *name, double value) {
    for (int tries = 0; metric(name) != value; tries++) {
        EXPECT(tries < 20000, "%s is %g, not %g", name, metric(name), value);
        sched_yield();
    }
}

bool same_body(struct reply a, struct reply b) {
    return a.size == b.size && memcmp(a.body, b.body, a.size) == 0;
}
