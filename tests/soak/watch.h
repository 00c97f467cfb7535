/* The server as an operator sees it: its probe, its metrics, and what the kernel says of it. */
#pragma once

#include "tests/soak/series.h"
#include "tests/support/process.h"

#include <pthread.h>

struct watch {
    struct server server;
    double seconds;
    pthread_t thread;

    size_t failed_probes;
    struct series probe_milliseconds;
    struct series resident_mb, descriptors;
    double cores; /* that the server kept busy */
};

/* Asks for /healthz every 20 ms and samples the rest, on a thread of its own, for `seconds`. */
void watch_start(struct watch *watch, struct server server, double seconds);
void watch_finish(struct watch *watch);
void watch_free(struct watch *watch);

/* A line of /proc/PID/status, such as "VmRSS:". It starts no process, as server_memory does: a
 * child would hold the load's sockets open for a moment. */
double watch_memory_mb(struct server server, const char *field);
size_t watch_descriptors(struct server server);

/* The sum over its labels of a metric in the text of /metrics, or NaN if it is not there. `name`
 * is without the prefix, and may have a label. */
double watch_metric(const char *metrics, const char *name);
