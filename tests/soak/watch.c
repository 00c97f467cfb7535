#include "tests/soak/watch.h"

#include "server/clock.h"
#include "tests/support/client.h"
#include "tests/support/require.h"

#include <dirent.h>
#include <math.h>
#include <poll.h>
#include <string.h>

enum { PROBE_MILLISECONDS = 20, PROBES_A_SAMPLE = 10 };

double watch_memory_mb(struct server server, const char *field) {
    FILE *status = fopen(format("/proc/%d/status", (int)server.pid), "re");
    REQUIRE(status);
    char line[256] = "";
    while (strncmp(line, field, strlen(field)) != 0)
        REQUIRE(fgets(line, sizeof line, status));
    fclose(status);
    return strtod(line + strlen(field), NULL) / 1024;
}

size_t watch_descriptors(struct server server) {
    DIR *folder = opendir(format("/proc/%d/fd", (int)server.pid));
    REQUIRE(folder);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

double watch_metric(const char *metrics, const char *name) {
    const char *start = format("\nworldseed_%s", name);
    double sum = NAN;
    for (const char *rest = metrics; (rest = strstr(rest, start));) {
        rest += strlen(start);
        if (*rest == ' ' || *rest == '{')
            sum = (isnan(sum) ? 0 : sum) + strtod(strchr(rest, ' '), NULL);
    }
    return sum;
}

static double cpu_seconds(struct server server) {
    clockid_t clock;
    struct timespec spent;
    REQUIRE(clock_getcpuclockid(server.pid, &clock) == 0 && clock_gettime(clock, &spent) == 0);
    return (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
}

static void sample(struct watch *watch) {
    series_add(&watch->resident_mb, watch_memory_mb(watch->server, "VmRSS:"));
    series_add(&watch->descriptors, (double)watch_descriptors(watch->server));
}

static void *keep_watch(void *context) {
    struct watch *watch = context;
    const struct client client = client_connect(watch->server.port);
    const double cpu_before = cpu_seconds(watch->server);
    const uint64_t start = clock_now(), end = start + clock_from_seconds(watch->seconds);
    for (uint64_t probes = 0, asked; (asked = clock_now()) < end; probes++) {
        watch->failed_probes += client_get(client, "/healthz").status != 200;
        series_add(&watch->probe_milliseconds, clock_to_seconds(clock_now() - asked) * 1000);
        if (probes % PROBES_A_SAMPLE == 0)
            sample(watch);
        forget_all();
        poll(NULL, 0, PROBE_MILLISECONDS);
    }
    watch->cores =
        (cpu_seconds(watch->server) - cpu_before) / clock_to_seconds(clock_now() - start);
    client_close(client);
    return NULL;
}

void watch_start(struct watch *watch, struct server server, double seconds) {
    *watch = (struct watch){.server = server, .seconds = seconds};
    REQUIRE(pthread_create(&watch->thread, NULL, keep_watch, watch) == 0);
}

void watch_finish(struct watch *watch) {
    REQUIRE(pthread_join(watch->thread, NULL) == 0);
}

void watch_free(struct watch *watch) {
    series_free(&watch->probe_milliseconds);
    series_free(&watch->resident_mb);
    series_free(&watch->descriptors);
}
