/* The operator's settings: one table, read from flags and from WORLDSEED_* variables. */
#pragma once

#include "generators/model/parameter.h"

struct settings {
    /* Of every command. */
    const char *presets;
    int64_t workers;
    int64_t memo_mb;
    int64_t max_cells, max_job_mb, max_work;

    /* Of `serve` alone. */
    const char *host;
    int64_t port;
    const char *public_url; /* with no slash at its end */
    struct content cors;
    bool access_log;
    int64_t cache_mb;
    int64_t http_threads, queue;
    int64_t max_body_kb, max_connections;
    int64_t grace;
};

/* The rows' names are the flags. The second table is the start of the first. */
extern const struct parameter_table settings_of_serve, settings_of_generate;

/* Binds the defaults, then the variables, then the flags that the table has, and returns the other
 * flags. Counts of 0 that mean "one for each core" are filled in. */
struct value settings_read(struct job *job, const struct parameter_table *table,
                           const struct value *flags, struct settings *settings);

/* WORLDSEED_CACHE_MB for cache-mb. */
const char *settings_variable(struct job *job, const struct parameter *row);
