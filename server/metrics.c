#include "server/metrics.h"

#include "api/release.h"
#include "server/clock.h"
#include "server/machine.h"

#include <inttypes.h>

#define COUNTER "counter"
#define GAUGE "gauge"

/* In seconds. The last bucket has no bound. */
static const double bucket_bounds[METRICS_BUCKETS - 1] = {
    0.0001, 0.00025, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60};

enum route_class { CLASS_TILE, CLASS_CHUNK, CLASS_STREAM, CLASS_WINDOW, CLASS_OTHER };

static const char *const class_names[METRICS_ROUTES] = {"tile", "chunk", "stream", "window",
                                                        "other"};

struct figure {
    const char *name, *type, *help;
    uint64_t value;
};

static enum route_class class_of(const struct route *route) {
    switch (route ? route->kind : ROUTE_OPENAPI) {
    case ROUTE_TILE:
        return CLASS_TILE;
    case ROUTE_CHUNK:
        return CLASS_CHUNK;
    case ROUTE_STREAM:
        return CLASS_STREAM;
    case ROUTE_WINDOW:
        return CLASS_WINDOW;
    default:
        return CLASS_OTHER;
    }
}

void metrics_count_request(struct metrics *metrics, const struct route *route, int status,
                           uint64_t nanoseconds) {
    struct histogram *histogram = &metrics->durations[class_of(route)];
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_bounds) && (double)nanoseconds > bucket_bounds[bucket] * 1e9)
        bucket++;
    atomic_fetch_add_explicit(&metrics->by_status[status], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&histogram->counts[bucket], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&histogram->nanoseconds, nanoseconds, memory_order_relaxed);
}

static void write_heading(struct buffer *out, const char *prefix, const struct figure *figure) {
    buffer_append_format(out, "# HELP %s%s %s\n# TYPE %s%s %s\n", prefix, figure->name,
                         figure->help, prefix, figure->name, figure->type);
}

static void write_figures(struct buffer *out, const char *prefix, const struct figure *figures,
                          size_t count) {
    for (const struct figure *figure = figures; figure < figures + count; figure++) {
        write_heading(out, prefix, figure);
        buffer_append_format(out, "%s%s %" PRIu64 "\n", prefix, figure->name, figure->value);
    }
}

static void write_labelled(struct buffer *out, const char *name, const char *label,
                           const char *text, uint64_t value) {
    buffer_append_format(out, "worldseed_%s{%s=\"%s\"} %" PRIu64 "\n", name, label, text, value);
}

static void write_histogram(struct buffer *out, const char *name, const char *route,
                            const struct histogram *histogram) {
    uint64_t count = 0;
    for (size_t i = 0; i < METRICS_BUCKETS; i++) {
        count += histogram->counts[i];
        buffer_append_format(out, "worldseed_%s_bucket{route=\"%s\",le=\"", name, route);
        if (i < COUNT_OF(bucket_bounds))
            buffer_append_format(out, "%g\"} %" PRIu64 "\n", bucket_bounds[i], count);
        else
            buffer_append_format(out, "+Inf\"} %" PRIu64 "\n", count);
    }
    buffer_append_format(out, "worldseed_%s_sum{route=\"%s\"} %.6f\n", name, route,
                         clock_to_seconds(histogram->nanoseconds));
    buffer_append_format(out, "worldseed_%s_count{route=\"%s\"} %" PRIu64 "\n", name, route, count);
}

/* A rate shows no step from nothing, so the statuses that alerts watch are there from the start. */
static void write_requests(struct buffer *out, const struct metrics *metrics) {
    const struct figure requests = {"http_requests_total", COUNTER,
                                    "Finished requests, by status; 499 is a client that left.", 0};
    write_heading(out, "worldseed_", &requests);
    for (int status = 0; status < METRICS_STATUSES; status++)
        if (metrics->by_status[status] > 0 || status == 200 || status == 429 || status == 503)
            buffer_append_format(out, "worldseed_%s{code=\"%d\"} %" PRIu64 "\n", requests.name,
                                 status, (uint64_t)metrics->by_status[status]);

    const struct figure durations = {"http_request_duration_seconds", "histogram",
                                     "From a request's first line to its reply's last byte.", 0};
    write_heading(out, "worldseed_", &durations);
    for (size_t i = 0; i < METRICS_ROUTES; i++)
        write_histogram(out, durations.name, class_names[i], &metrics->durations[i]);
}

static void write_server(struct buffer *out, const struct metrics *metrics,
                         const struct readings *readings) {
    const struct figure figures[] = {
        {"ready", GAUGE, "1, and 0 once it is stopping.", readings->ready},
        {"connections", GAUGE, "Open connections.", readings->connections},
        {"connections_limit", GAUGE, "Their bound.", readings->connection_limit},
        {"connections_refused_total", COUNTER, "Connections that came past the bound.",
         readings->refused_connections},
        {"connections_cut_total", COUNTER, "Connections that sent or read too slowly.",
         readings->cut_connections},
        {"requests_waiting", GAUGE, "Requests that wait for an answer.", readings->service.waiters},
        {"body_memory_bytes", GAUGE, "Memory in the bodies of requests.", readings->body_memory},
        {"body_memory_limit_bytes", GAUGE, "Its bound.", readings->body_memory_limit},
        {"log_lines_dropped_total", COUNTER, "Lines that the access log had no room for.",
         metrics->dropped_log_lines},
    };
    write_figures(out, "worldseed_", figures, COUNT_OF(figures));
}

static void write_cache(struct buffer *out, const struct readings *readings) {
    const struct service_state *service = &readings->service;
    const uint64_t *answers = service->answers;
    const struct figure hits = {"cache_hits_total", COUNTER, "Answers from a cache, by level.", 0};
    write_heading(out, "worldseed_", &hits);
    write_labelled(out, hits.name, "level", "memory", answers[PROVENANCE_HIT]);
    write_labelled(out, hits.name, "level", "store", answers[PROVENANCE_FETCHED]);
    const struct figure figures[] = {
        {"cache_misses_total", COUNTER, "Answers from a job of their own.",
         answers[PROVENANCE_GENERATED] + answers[PROVENANCE_STORED]},
        {"cache_collapsed_total", COUNTER, "Answers from the job of an equal request.",
         answers[PROVENANCE_COLLAPSED]},
        {"cache_evictions_total", COUNTER, "Answers dropped to make room.", service->evictions},
        {"cache_entries", GAUGE, "Answers in the cache.", service->cache_entries},
        {"cache_bytes", GAUGE, "Memory in the cache.", service->cache_size},
        {"cache_limit_bytes", GAUGE, "The cache's bound.", service->cache_limit},
        {"memo_bytes", GAUGE, "Memory in the memo store.", readings->memo_size},
        {"compressions_total", COUNTER, "Answers gzipped.", service->compressions},
    };
    write_figures(out, "worldseed_", figures, COUNT_OF(figures));
}

static void write_store(struct buffer *out, const struct readings *readings) {
    const struct store_state *store = &readings->store;
    const struct figure figures[] = {
        {"store_up", GAUGE, "1 while the second level of the cache answers.", store->up},
        {"store_misses_total", COUNTER, "Lookups that found no answer.", store->misses},
        {"store_rejected_total", COUNTER, "Those that found a damaged or foreign entry.",
         store->rejected},
        {"store_late_total", COUNTER, "Lookups that a request stopped waiting for.",
         readings->service.late_lookups},
        {"store_writes_total", COUNTER, "Entries written.", store->writes},
        {"store_dropped_writes_total", COUNTER, "Entries not written.", store->dropped_writes},
        {"store_pending_writes", GAUGE, "Entries that wait to be written.", store->pending_writes},
        {"store_errors_total", COUNTER, "Reads and writes that failed.", store->errors},
    };
    write_figures(out, "worldseed_", figures, COUNT_OF(figures));
}

struct lane_figures {
    struct figure items[11];
};

static struct lane_figures figures_of_lane(const struct lane_state *lane) {
    return (struct lane_figures){{
        {"jobs_total", COUNTER, "Jobs that ran.", lane->jobs},
        {"jobs_failed_total", COUNTER, "Jobs that ran and gave no answer.", lane->failed},
        {"jobs_refused_total", COUNTER, "Jobs that found the queue full.", lane->refused},
        {"jobs_dropped_total", COUNTER, "Jobs whose clients had all gone.", lane->dropped},
        {"jobs_late_total", COUNTER, "Jobs that ran out of time.", lane->late},
        {"jobs_restarted_total", COUNTER, "Times that a job began again for lack of memory.",
         lane->restarts},
        {"jobs_queued", GAUGE, "Jobs that wait for a worker.", lane->load.queued},
        {"jobs_running", GAUGE, "Jobs that have a worker.", lane->load.running},
        {"jobs_awaiting_memory", GAUGE, "Those of them that wait for memory.",
         lane->awaiting_memory},
        {"job_memory_bytes", GAUGE, "Memory of jobs, and of answers in no cache.", lane->memory},
        {"job_memory_limit_bytes", GAUGE, "Its bound.", lane->memory_limit},
    }};
}

static void write_lanes(struct buffer *out, const struct service_state *service) {
    const struct lane_figures lanes[] = {figures_of_lane(&service->lanes[LANE_LIGHT]),
                                         figures_of_lane(&service->lanes[LANE_HEAVY])};
    for (size_t i = 0; i < COUNT_OF(lanes->items); i++) {
        write_heading(out, "worldseed_", &lanes->items[i]);
        for (enum lane_kind kind = 0; kind < LANE_COUNT; kind++)
            write_labelled(out, lanes->items[i].name, "lane", lane_name(kind),
                           lanes[kind].items[i].value);
    }
}

/* Under the names that Prometheus's own clients use, so that common dashboards work. */
static void write_process(struct buffer *out) {
    const struct machine_usage usage = machine_usage();
    const struct figure figures[] = {
        {"resident_memory_bytes", GAUGE, "Resident memory.", usage.resident_bytes},
        {"open_fds", GAUGE, "Open descriptors.", usage.descriptors},
        {"max_fds", GAUGE, "Their bound.", usage.descriptor_limit},
    };
    write_figures(out, "process_", figures, COUNT_OF(figures));
    write_heading(out, "process_",
                  &(struct figure){"cpu_seconds_total", COUNTER, "CPU time of all threads.", 0});
    buffer_append_format(out, "process_cpu_seconds_total %.3f\n", usage.cpu_seconds);
}

void metrics_write(struct buffer *out, const struct metrics *metrics,
                   const struct readings *readings) {
    const struct figure build = {"build_info", GAUGE, "The release that is running.", 1};
    write_heading(out, "worldseed_", &build);
    write_labelled(out, build.name, "release", WORLDSEED_RELEASE, build.value);
    write_requests(out, metrics);
    write_server(out, metrics, readings);
    write_cache(out, readings);
    if (readings->has_store)
        write_store(out, readings);
    write_lanes(out, &readings->service);
    write_process(out);
}
