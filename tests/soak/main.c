#include "tests/soak/soak.h"

#include "server/clock.h"
#include "tests/soak/load.h"
#include "tests/support/client.h"
#include "tests/support/require.h"

#include <math.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    OVERLOAD = 4, /* times capacity */
    LONG_SECONDS = 30,
    MOST_SECONDS = 3600,
    SETTLING_SECONDS = 30,
    SPARE_SECONDS = 600,
};

static const struct bounds long_bounds = {32, 64, 256, 16, .queue = 128, .heavy_queue = 8},
                           short_bounds = {4, 64, 256, 16, .queue = 32, .heavy_queue = 8};

/* The server inherits the limit. */
static void allow_descriptors(void) {
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_max >= 2 * SOAK_CONNECTIONS);
    limit.rlim_cur = limit.rlim_max;
    REQUIRE(setrlimit(RLIMIT_NOFILE, &limit) == 0);
}

/* Two workers, so that one thread here can overload it on any machine. A flag may override that. */
static struct server start(struct bounds bounds, const char *flags) {
    return server_start_under(
        "WORLDSEED_WORKERS=2",
        format("--cache-mb %d --memo-mb %d --jobs-mb %d --max-job-mb %d --bodies-mb %d "
               "--max-body-kb 64 --queue %d --heavy-queue %d %s",
               bounds.cache_mb, bounds.memo_mb, bounds.jobs_mb, bounds.jobs_mb / 2,
               bounds.bodies_mb, bounds.queue, bounds.heavy_queue, flags));
}

/* With enough clients to keep the workers busy, and too few to fill a queue. */
static void measure_capacity(struct soak *soak, struct server server) {
    struct load_plan plan = {server.port, &soak->targets, (size_t)soak->bounds.heavy_queue,
                             .seconds = fmin(fmax(soak->seconds / 12, 1), 10)};
    struct tally warming = load_run(plan);
    const uint64_t begun = clock_now();
    soak->calm = load_run(plan);
    soak->capacity =
        (double)tally_total(&soak->calm, OUTCOME_SERVED) / clock_to_seconds(clock_now() - begun);
    REQUIRE(tally_total(&warming, OUTCOME_WRONG) == 0 && soak->capacity > 0);
    tally_free(&warming);
}

static void overload(struct soak *soak, struct server server) {
    watch_start(&soak->watch, server, soak->seconds);
    soak->overload = load_run((struct load_plan){server.port, &soak->targets, SOAK_CONNECTIONS,
                                                 soak->seconds, OVERLOAD * soak->capacity});
    watch_finish(&soak->watch);
}

/* Waits until the server has noticed that all are gone but this client, or else gives up. */
static void settle(struct soak *soak, struct server server, struct client client) {
    const uint64_t deadline = clock_now() + SETTLING_SECONDS * CLOCK_SECOND;
    do {
        poll(NULL, 0, 10);
        soak->metrics = client_get(client, "/metrics").body;
        soak->descriptors_after = watch_descriptors(server);
    } while (clock_now() < deadline && (verdict_restless_gauge(soak->metrics) ||
                                        soak->descriptors_after > soak->descriptors_before));
}

static void run(struct soak *soak, const char *flags) {
    const struct server server = start(soak->bounds, flags);
    struct client client = client_connect(server.port);
    REQUIRE(client_get(client, "/healthz").status == 200);
    soak->descriptors_before = watch_descriptors(server);
    soak->idle_mb = watch_memory_mb(server, "VmRSS:");
    client_close(client);

    measure_capacity(soak, server);
    overload(soak, server);

    client = client_connect(server.port);
    settle(soak, server, client);
    client_close(client);
    soak->peak_mb = watch_memory_mb(server, "VmHWM:");
    soak->exit_status = server_stop(server);
}

int main(int count, char **arguments) {
    struct soak soak = {.seconds = count > 1 ? strtod(arguments[1], NULL) : 0};
    if (count > 3 || !(soak.seconds >= 1 && soak.seconds <= MOST_SECONDS) || !getenv("WORLDSEED")) {
        fprintf(stderr, "usage: WORLDSEED=PROGRAM soak SECONDS ['FLAGS'], for 1 to %d seconds\n",
                MOST_SECONDS);
        return 2;
    }
    alarm((unsigned)soak.seconds + SPARE_SECONDS); /* in case the server hangs */
    allow_descriptors();
    soak.is_long = soak.seconds >= LONG_SECONDS;
    soak.bounds = soak.is_long ? long_bounds : short_bounds;
    soak.targets = targets_learn(soak.bounds.cache_mb);
    run(&soak, count > 2 ? arguments[2] : "");

    report_print(&soak);
    const bool passed = verdict_print(&soak);
    tally_free(&soak.calm);
    tally_free(&soak.overload);
    watch_free(&soak.watch);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
