/* The workers. They take tasks in order from a bounded queue, and while it is empty they help
 * running jobs with their blocks. A job thus waits only for blocks that are being run. */
#pragma once

#include "generators/base/job.h"

struct pool;

/* Embedded in its owner, which must last until `run` is called. */
struct pool_task {
    struct pool_task *next;
    void (*run)(void *context);
    void *context;
};

struct pool_load {
    size_t queued, running;
};

/* NULL if the threads cannot be started. With no workers, it only serves pool_spread. */
struct pool *pool_create(size_t workers, size_t queue_limit);

/* Runs what is queued, then stops the workers. */
void pool_destroy(struct pool *pool);

/* False if the queue is full, unless the task is one that was promised a place. */
bool pool_submit(struct pool *pool, struct pool_task *task, bool promised);

job_spread_function pool_spread;

struct pool_load pool_load(struct pool *pool);
