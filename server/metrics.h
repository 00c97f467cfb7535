/* Counts of HTTP requests, and the whole process's figures as Prometheus text. */
#pragma once

#include "server/service.h"

#define METRICS_MEDIA_TYPE "text/plain; version=0.0.4; charset=utf-8"

enum { METRICS_STATUSES = 600, METRICS_BUCKETS = 14 };

struct metrics {
    _Atomic uint64_t by_status[METRICS_STATUSES];
    _Atomic uint64_t by_duration[METRICS_BUCKETS]; /* each request in just one */
    _Atomic uint64_t nanoseconds;
    _Atomic uint64_t dropped_log_lines;
};

void metrics_count_request(struct metrics *metrics, int status, uint64_t nanoseconds);

void metrics_write(struct buffer *out, const struct metrics *metrics,
                   const struct service_state *service, size_t memo_size);
