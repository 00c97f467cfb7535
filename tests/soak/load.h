/* Many clients on loopback, in one epoll loop. */
#pragma once

#include "tests/soak/tally.h"

struct load_plan {
    int port;
    const struct targets *targets;
    size_t connections;
    double seconds;

    /* With 0, each connection asks again as soon as it has its reply. Otherwise all ask at once,
     * and then requests fall due at random, so many a second, whatever the server does. Some of
     * those clients also close their connections, leave early, or read slowly. */
    double rate;
};

/* Returns once the last request has its outcome, and every connection is closed. A request's time
 * counts from when it was due, so a stall of the loop itself hides nothing. */
struct tally load_run(struct load_plan plan);
