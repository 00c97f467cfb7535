/* What the commands build from the settings. It is released with the job. */
#pragma once

#include "api/catalog.h"
#include "server/pool.h"
#include "server/settings.h"

/* The registry's generators with the operator's presets. A broken preset fails the job, with its
 * file, the line and the cause. */
struct catalog *runtime_load_catalog(struct job *job, const struct settings *settings);

/* Adds those of one more folder. */
void runtime_add_presets(struct job *job, struct catalog *catalog, const char *folder);

struct pool *runtime_create_pool(struct job *job, size_t workers, size_t queue_limit,
                                 enum pool_priority priority);

/* The limits, the memo store, and a pool of `workers` threads. */
struct job_host *runtime_create_host(struct job *job, const struct settings *settings,
                                     size_t workers);

/* Call once, before any thread starts. */
void runtime_tune_allocator(void);
