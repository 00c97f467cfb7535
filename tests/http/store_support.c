#include "tests/http/store.h"

#include "tests/runner/ask.h"

#include <signal.h>

struct server replica_start(const char *flags, const char **complaint) {
    struct server replica = process_start(
        format("exec \"$WORLDSEED\" serve --port 0 --workers 1 --cache-mb 0 %s", flags));
    char line[1024];
    *complaint = "";
    for (;;) {
        EXPECT(fgets(line, sizeof line, replica.errors), "no start: %s", *complaint);
        if (strstr(line, "listening on"))
            break;
        *complaint = format("%s%s", *complaint, line);
    }
    replica.port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    return replica;
}

static struct server start_quietly(const char *flags) {
    const char *complaint;
    const struct server replica =
        replica_start(format("--cache-timeout-ms 60000 %s", flags), &complaint);
    ck_assert_str_eq(complaint, "");
    return replica;
}

struct server replica_on_folder(int megabytes) {
    return start_quietly(format("--cache-dir %s --cache-dir-mb %d", cache_folder(), megabytes));
}

struct server replica_on_redis(int port) {
    return start_quietly(format("--cache-url redis://127.0.0.1:%d", port));
}

void replica_stop(struct server replica) {
    kill(replica.pid, SIGTERM);
    ck_assert_int_eq(replica_await_line(replica, "stopping"), 0);
    ck_assert_int_eq(server_wait(replica), 0);
}

int replica_await_line(struct server replica, const char *part) {
    for (int skipped = 0;; skipped++) {
        char line[1024];
        EXPECT(fgets(line, sizeof line, replica.errors), "no line with \"%s\"", part);
        if (strstr(line, part))
            return skipped;
        if (!strstr(line, "the cache at"))
            fputs(line, stderr);
    }
}

double replica_metric(struct server replica, const char *name) {
    const char *start = format("\nworldseed_%s ", name);
    const char *line =
        strstr(client_request(replica.port, "GET", "/metrics", "", NULL).body, start);
    EXPECT(line, "no metric %s", name);
    return strtod(line + strlen(start), NULL);
}

bool fetch_tile(struct server replica, int x) {
    const char *target = format("/v1/noise/chunks/%d/0.r16?size=128&octaves=1", x);
    const struct reply reply = client_request(replica.port, "GET", target, "", NULL);
    const struct blob expected = ask(target).body;
    EXPECT(reply.status == 200 && reply.size == expected.size &&
               memcmp(reply.body, expected.bytes, expected.size) == 0,
           "%s: %d, %zu bytes", target, reply.status, reply.size);
    const bool hit = strcmp(reply_header(reply, "Cache-Status"), "worldseed; hit") == 0;
    ck_assert(hit == (strstr(reply_header(reply, "Server-Timing"), "cache;desc=store") != NULL));
    return hit;
}

void generate_tile(struct server replica, int x) {
    EXPECT(!fetch_tile(replica, x), "tile %d is a hit", x);
    AWAIT(replica_metric(replica, "store_pending_writes") == 0);
}
