#include "tests/soak/soak.h"

#include <stdio.h>

static void print_setting(const struct soak *soak) {
    const struct tally *tally = &soak->overload;
    const struct bounds bounds = soak->bounds;
    printf("%zu different requests, whose replies are %.0f MB; a cache of %d MB; queues of %d and "
           "%d\n",
           soak->targets.count, (double)soak->targets.bytes / (1 << 20), bounds.cache_mb,
           bounds.queue, bounds.heavy_queue);
    printf("capacity: %.0f replies a second\n", soak->capacity);
    printf("offered: %.1f times that, for %g s on %d connections; the server used %.2f cores\n",
           soak_multiple(soak), soak->seconds, SOAK_CONNECTIONS, soak->watch.cores);
    printf("%zu requests, and %zu more that found no free connection\n", tally_requests(tally),
           tally->unsent);
    printf("%zu connections reopened, %zu replies read slowly, %zu hot tiles missed, %.0f jobs "
           "dropped\n",
           tally->reopened, tally->slow_reads, tally->hot_misses,
           watch_metric(soak->metrics, "jobs_dropped_total"));
}

static void print_rates(const char *name, const size_t counts[OUTCOME_COUNT], double seconds) {
    printf("%-22s", name);
    for (enum outcome outcome = 0; outcome < OUTCOME_WRONG; outcome++)
        printf("%10.1f", (double)counts[outcome] / seconds);
    printf("%14zu\n", counts[OUTCOME_WRONG]);
}

static void print_replies(const struct soak *soak) {
    printf("\n%-22s%10s%10s%10s%14s\n", "a second", "200", "503", "left", "wrong in all");
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        print_rates(kind_name(kind), soak->overload.outcomes[kind], soak->seconds);
    size_t totals[OUTCOME_COUNT];
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        totals[outcome] = tally_total(&soak->overload, outcome);
    print_rates("all", totals, soak->seconds);
}

static void print_wait(const char *name, struct series times) {
    printf("%-22s%10.2f%10.2f%10.2f%10.2f%10zu\n", name, series_quantile(times, 0.5),
           series_quantile(times, 0.9), series_quantile(times, 0.99), series_quantile(times, 1),
           times.count);
}

static void print_waits(const struct soak *soak) {
    static const char *const names[WAIT_COUNT] = {[WAIT_HIT] = "cache hits",
                                                  [WAIT_LIGHT] = "light jobs",
                                                  [WAIT_HEAVY] = "heavy jobs",
                                                  [WAIT_STREAM] = "whole streams",
                                                  [WAIT_REFUSAL] = "refusals"};
    printf("\n%-22s%10s%10s%10s%10s%10s\n", "milliseconds", "median", "p90", "p99", "most",
           "count");
    print_wait("/healthz", soak->watch.probe_milliseconds);
    for (enum wait wait = 0; wait < WAIT_COUNT; wait++)
        print_wait(names[wait], soak->overload.milliseconds[wait]);
}

static void print_level(const char *name, double before, struct series samples, double most) {
    printf("%-22s%10.0f", name, before);
    for (size_t third = 0; third < 3; third++)
        printf("%10.0f", series_quantile(series_third(samples, third), 0.5));
    printf("%10.0f\n", most);
}

static void print_levels(const struct soak *soak) {
    const struct watch *watch = &soak->watch;
    printf("\n%-22s%10s%10s%10s%10s%10s\n", "median of each third", "before", "first", "second",
           "last", "most");
    print_level("resident MB", soak->idle_mb, watch->resident_mb, soak->peak_mb);
    print_level("descriptors", (double)soak->descriptors_before, watch->descriptors,
                series_quantile(watch->descriptors, 1));
}

void report_print(const struct soak *soak) {
    print_setting(soak);
    print_replies(soak);
    print_waits(soak);
    print_levels(soak);
    printf("\n");
}
