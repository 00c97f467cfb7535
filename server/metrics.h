/* Counts of HTTP requests, and the whole process's figures as Prometheus text. */
#pragma once

#include "server/service.h"

#define METRICS_MEDIA_TYPE "text/plain; version=0.0.4; charset=utf-8"

enum { METRICS_STATUSES = 600, METRICS_BUCKETS = 16, METRICS_ROUTES = 5 };

struct histogram {
    _Atomic uint64_t counts[METRICS_BUCKETS]; /* each request in just one */
    _Atomic uint64_t nanoseconds;
};

struct metrics {
    _Atomic uint64_t by_status[METRICS_STATUSES];
    struct histogram durations[METRICS_ROUTES];
    _Atomic uint64_t dropped_log_lines;
};

/* `route` is NULL for a request that has none. */
void metrics_count_request(struct metrics *metrics, const struct route *route, int status,
                           uint64_t nanoseconds);

/* The figures that other parts keep, as they stand. */
struct readings {
    struct service_state service;
    bool has_store;
    struct store_state store;
    size_t memo_size, body_memory, body_memory_limit;
    size_t connections, connection_limit;
    uint64_t refused_connections, cut_connections;
    bool ready;
};

void metrics_write(struct buffer *out, const struct metrics *metrics,
                   const struct readings *readings);
