/* The soak: a server under several times the load that it can take. main.c runs it, report.c prints
 * the figures, and verdict.c says what must hold. */
#pragma once

#include "tests/soak/tally.h"
#include "tests/soak/watch.h"

enum { SOAK_CONNECTIONS = 1000 };

/* The server's settings. Its queues are short enough for the connections to overflow them. */
struct bounds {
    int cache_mb, memo_mb, jobs_mb, bodies_mb;
    int queue, heavy_queue;
};

struct soak {
    double seconds;
    bool is_long; /* enough for the checks that depend on time */
    struct bounds bounds;
    struct targets targets;

    double capacity;             /* replies a second to the same mix, with none refused */
    struct tally calm, overload; /* while that was measured, and then */
    struct watch watch;          /* during the overload */

    double idle_mb, peak_mb;
    size_t descriptors_before, descriptors_after;
    const char *metrics; /* afterwards */
    int exit_status;
};

/* The requests that were sent, as a multiple of capacity. */
static inline double soak_multiple(const struct soak *soak) {
    return (double)tally_requests(&soak->overload) / soak->seconds / soak->capacity;
}

static inline int soak_budgets_mb(const struct soak *soak) {
    const struct bounds bounds = soak->bounds;
    return bounds.cache_mb + bounds.memo_mb + bounds.jobs_mb + bounds.bodies_mb;
}

void report_print(const struct soak *soak);

/* The first gauge in the text of /metrics that is not as in a server at rest, or NULL. */
const char *verdict_restless_gauge(const char *metrics);

/* Prints each check, and returns whether all passed. */
bool verdict_print(const struct soak *soak);
