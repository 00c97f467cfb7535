/* The two lanes in which a server's jobs run. Each has workers, a queue and memory of its own, so
 * nothing that heavy jobs do can keep a chunk or a tile out. The heavy lane's threads have a low
 * priority: the kernel gives them the cores that the light lane leaves idle, and takes those back
 * at once, even in the middle of a library's call. */
#pragma once

#include "api/request.h"
#include "server/budget.h"
#include "server/pool.h"
#include "server/settings.h"

enum lane_kind { LANE_LIGHT, LANE_HEAVY, LANE_COUNT };

struct lane {
    struct pool *pool;
    struct budget *memory;
    struct budget *ahead; /* how much of that may be in answers that are not yet needed */
};

/* A lane of this much memory, which lasts as long as the job. */
struct lane lane_create(struct job *job, struct pool *pool, size_t memory);

/* They are stopped with the job. */
void lanes_create(struct job *job, const struct settings *settings, struct lane lanes[LANE_COUNT]);

enum lane_kind lane_of(const struct request *request);
const char *lane_name(enum lane_kind kind);

/* Work to be run in a lane. `run` may be called again after it was refused memory. */
struct lane_work {
    enum lane_kind kind;
    const struct job_host *host; /* for its limits and its memos */
    const atomic_bool *cancelled;
    void (*run)(struct job *job, void *context);
    void *context;
    bool optional; /* it fails rather than wait for memory, so its caller may hold some */

    uint64_t restarts;
    bool outgrown; /* it failed in the light lane, but may fit in the heavy one */
};

/* Runs it on this thread, within the lane's memory. The failure's kind is none if it succeeded. */
struct failure lane_run(const struct lane *lane, struct lane_work *work);
