/* The workers. They take tasks in order from a bounded queue, and while it is empty they help
 * running jobs with their blocks. A job thus waits only for blocks that are being run. */
#pragma once

#include "generators/base/job.h"

struct pool;

/* Embedded in its owner, which must last until `run` is called. */
struct pool_task {
    struct pool_task *next, **link; /* `link` points at what points here, while it is queued */
    void (*run)(void *context);
    void *context;
};

struct pool_load {
    size_t queued, running;
};

enum pool_priority {
    POOL_FOREGROUND,
    POOL_BACKGROUND, /* on Linux, its workers get a tenth of a core that another thread wants */
};

/* NULL if the threads cannot be started. With no workers, it only serves pool_spread. */
struct pool *pool_create(size_t workers, size_t queue_limit, enum pool_priority priority);

/* Runs what is queued, then stops the workers. */
void pool_destroy(struct pool *pool);

/* False if the queue is full, unless the task is one that was promised a place. */
bool pool_submit(struct pool *pool, struct pool_task *task, bool promised);

/* Whether the queue would take this many more tasks. */
bool pool_has_room(struct pool *pool, size_t count);

/* Takes a task out of the queue. False if a worker already has it. */
bool pool_withdraw(struct pool *pool, struct pool_task *task);

job_spread_function pool_spread;

struct pool_load pool_load(struct pool *pool);

static inline bool pool_is_idle(struct pool *pool) {
    const struct pool_load load = pool_load(pool);
    return load.queued + load.running == 0;
}
