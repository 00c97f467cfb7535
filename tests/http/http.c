#include "tests/http/http.h"

#include "generators/base/text.h"

#include <poll.h>
#include <time.h>

static struct server server;

static void expect_clean_stop(void) {
    ck_assert_int_eq(stop_serving(), 0);
}

struct server serve_under(const char *prefix, const char *flags) {
    runner_at_end(expect_clean_stop);
    return server = server_start_under(prefix, flags);
}

struct server serve(const char *flags) {
    return serve_under("", flags);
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
    if (status != 429)
        EXPECT_HEADER(reply, "Retry-After", status == 503 ? "1" : "");
    json_t *problem = decode_json(reply.body, reply.size);
    ck_assert(number_at(problem, "status") == status && *text_at(problem, "title") &&
              *text_at(problem, "detail"));
    return problem;
}

double metric(const char *name) {
    const char *start = format("\n%s%s", text_after(name, "process_") ? "" : "worldseed_", name);
    double sum = 0;
    bool found = false;
    for (const char *line = get("/metrics").body; (line = strstr(line, start)); line++) {
        const char *rest = line + strlen(start);
        if (*rest == ' ' || *rest == '{') {
            sum += strtod(strchr(rest, ' '), NULL);
            found = true;
        }
    }
    EXPECT(found, "no metric %s", name);
    return sum;
}

void await_metric(const char *name, double value) {
    for (const time_t start = time(NULL); metric(name) != value; poll(NULL, 0, 1))
        EXPECT(time(NULL) - start < 60, "%s is %g, not %g", name, metric(name), value);
}

char *repeated(const char *text, size_t count) {
    char *all = remember(calloc(count * strlen(text) + 1, 1));
    for (char *next = all; count-- > 0;)
        next = stpcpy(next, text);
    return all;
}

bool same_body(struct reply a, struct reply b) {
    return a.size == b.size && memcmp(a.body, b.body, a.size) == 0;
}

void close_all(const struct client *clients, size_t count) {
    for (size_t i = 0; i < count; i++)
        client_close(clients[i]);
}
