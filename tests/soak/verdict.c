#include "tests/soak/soak.h"

#include "tests/support/require.h"

enum { LEAST_MULTIPLE = 3, GROWTH_PERCENT = 5 };

struct verdict {
    int passed, failed;
};

static void check(struct verdict *verdict, bool holds, const char *claim) {
    printf("%s  %s\n", holds ? "ok    " : "FAILED", claim);
    *(holds ? &verdict->passed : &verdict->failed) += 1;
}

const char *verdict_restless_gauge(const char *metrics) {
    static const char *const gauges[] = {"jobs_queued", "jobs_running", "job_memory_bytes",
                                         "body_memory_bytes", "requests_waiting"};
    for (size_t i = 0; i < sizeof gauges / sizeof *gauges; i++)
        if (watch_metric(metrics, gauges[i]) != 0)
            return gauges[i];
    return watch_metric(metrics, "connections") == 1 ? NULL : "connections"; /* the one that asks */
}

static void check_replies(struct verdict *verdict, const struct soak *soak) {
    const struct tally *tally = &soak->overload;
    check(verdict, tally_total(tally, OUTCOME_WRONG) + tally_total(&soak->calm, OUTCOME_WRONG) == 0,
          "every reply is a correct 200, or a 503 with Retry-After");
    check(verdict, tally_total(&soak->calm, OUTCOME_REFUSED) == 0,
          "nothing is refused while the queues have room");
    check(verdict, tally_total(tally, OUTCOME_REFUSED) > 0, "the load fills a queue");
    bool all_served = tally->gzipped > 0;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        all_served &= tally->outcomes[kind][OUTCOME_SERVED] > 0;
    check(verdict, all_served, "some requests of every kind are served");
    check(verdict, soak->watch.probe_milliseconds.count > 0 && soak->watch.failed_probes == 0,
          "/healthz always answers 200");
}

static void check_rest(struct verdict *verdict, const struct soak *soak) {
    check(verdict, soak->peak_mb < soak_budgets_mb(soak),
          format("resident memory stays under the budgets' sum, %d MB", soak_budgets_mb(soak)));
    check(verdict, soak->descriptors_after == soak->descriptors_before,
          format("descriptors return to %zu (now %zu)", soak->descriptors_before,
                 soak->descriptors_after));
    const char *gauge = verdict_restless_gauge(soak->metrics);
    check(verdict, !gauge,
          format("the gauges return to rest%s",
                 gauge ? format(" (%s is %g)", gauge, watch_metric(soak->metrics, gauge)) : ""));
    check(verdict, soak->exit_status == 0,
          format("SIGTERM ends it with status 0 (got %d)", soak->exit_status));
}

/* The first third fills the caches, so only the other two are compared. */
static void check_over_time(struct verdict *verdict, const struct soak *soak) {
    const struct series memory = soak->watch.resident_mb;
    const double second = series_quantile(series_third(memory, 1), 0.5),
                 last = series_quantile(series_third(memory, 2), 0.5);
    check(verdict, last <= second * (100 + GROWTH_PERCENT) / 100,
          format("memory levels off: the last third is at most %d%% above the second (%+.1f%%)",
                 GROWTH_PERCENT, 100 * (last / second - 1)));
    check(verdict, soak_multiple(soak) >= LEAST_MULTIPLE,
          format("the load is at least %d times capacity", LEAST_MULTIPLE));
    check(verdict, watch_metric(soak->metrics, "jobs_dropped_total") > 0,
          "work whose clients left is dropped");
}

bool verdict_print(const struct soak *soak) {
    struct verdict verdict = {0};
    check_replies(&verdict, soak);
    check_rest(&verdict, soak);
    if (soak->is_long)
        check_over_time(&verdict, soak);
    printf("soak: %d passed, %d failed\n", verdict.passed, verdict.failed);
    return verdict.failed == 0;
}
