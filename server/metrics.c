#include "server/metrics.h"

#include "api/release.h"
#include "generators/base/text.h"

#include <inttypes.h>

/* In seconds. The last bucket has no bound. */
static const double bucket_bounds[METRICS_BUCKETS - 1] = {
    0.0001, 0.00025, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10};

void metrics_count_request(struct metrics *metrics, int status, uint64_t nanoseconds) {
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_bounds) && (double)nanoseconds > bucket_bounds[bucket] * 1e9)
        bucket++;
    atomic_fetch_add_explicit(&metrics->by_status[status], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&metrics->by_duration[bucket], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&metrics->nanoseconds, nanoseconds, memory_order_relaxed);
}

static void write_heading(struct buffer *out, const char *name, const char *type,
                          const char *help) {
    buffer_append_format(out, "# HELP worldseed_%s %s\n# TYPE worldseed_%s %s\n", name, help, name,
                         type);
}

static void write_sample(struct buffer *out, const char *name, const char *labels, uint64_t value) {
    buffer_append_format(out, "worldseed_%s%s %" PRIu64 "\n", name, labels, value);
}

static void write_requests(struct buffer *out, const struct metrics *metrics) {
    write_heading(out, "http_requests_total", "counter", "Finished requests, by status.");
    for (int status = 0; status < METRICS_STATUSES; status++)
        if (metrics->by_status[status] > 0 || status == 200)
            write_sample(out, "http_requests_total", text_format(out->job, "{code=\"%d\"}", status),
                         metrics->by_status[status]);

    write_heading(out, "http_request_duration_seconds", "histogram",
                  "From a request's first line to its reply's last byte.");
    uint64_t count = 0;
    for (size_t i = 0; i < METRICS_BUCKETS; i++) {
        count += metrics->by_duration[i];
        write_sample(out, "http_request_duration_seconds_bucket",
                     i < COUNT_OF(bucket_bounds)
                         ? text_format(out->job, "{le=\"%g\"}", bucket_bounds[i])
                         : "{le=\"+Inf\"}",
                     count);
    }
    buffer_append_format(out, "worldseed_http_request_duration_seconds_sum %.6f\n",
                         (double)metrics->nanoseconds / 1e9);
    write_sample(out, "http_request_duration_seconds_count", "", count);
}

void metrics_write(struct buffer *out, const struct metrics *metrics,
                   const struct service_state *service, size_t memo_size) {
    const uint64_t *answers = service->answers;
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } figures[] = {
        {"cache_hits_total", "counter", "Answers from the cache.", answers[PROVENANCE_HIT]},
        {"cache_misses_total", "counter", "Answers from a job of their own.",
         answers[PROVENANCE_GENERATED] + answers[PROVENANCE_STORED]},
        {"cache_collapsed_total", "counter", "Answers from the job of an equal request.",
         answers[PROVENANCE_COLLAPSED]},
        {"cache_evictions_total", "counter", "Answers dropped to make room.", service->evictions},
        {"cache_entries", "gauge", "Answers in the cache.", service->cache_entries},
        {"cache_bytes", "gauge", "Memory in the cache.", service->cache_size},
        {"cache_limit_bytes", "gauge", "The cache's bound.", service->cache_limit},
        {"memo_bytes", "gauge", "Memory in the memo store.", memo_size},
        {"jobs_total", "counter", "Jobs that ended.", service->jobs},
        {"jobs_failed_total", "counter", "Jobs that ended with no answer.", service->failed_jobs},
        {"jobs_refused_total", "counter", "Jobs that found the queue full.", service->refusals},
        {"compressions_total", "counter", "Answers gzipped.", service->compressions},
        {"jobs_queued", "gauge", "Jobs that wait for a worker.", service->load.queued},
        {"jobs_running", "gauge", "Jobs that have a worker.", service->load.running},
        {"log_lines_dropped_total", "counter", "Lines that the access log had no room for.",
         metrics->dropped_log_lines},
        {"requests_waiting", "gauge", "Requests that wait for a job.", service->waiters},
    };
    write_heading(out, "build_info", "gauge", "The release that is running.");
    write_sample(out, "build_info", "{release=\"" WORLDSEED_RELEASE "\"}", 1);
    write_requests(out, metrics);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        write_heading(out, figures[i].name, figures[i].type, figures[i].help);
        write_sample(out, figures[i].name, "", figures[i].value);
    }
}
