/* The operator's settings: one table, read from flags and from WORLDSEED_* variables. */
#pragma once

#include "generators/model/parameter.h"

struct settings {
    /* Of every command. */
    const char *presets;
    int64_t workers;
    int64_t memo_mb;
    int64_t max_cells, max_job_mb, max_work, max_nesting;

    /* Of `serve` alone. Times are in seconds. */
    const char *host;
    int64_t port;
    const char *public_url; /* with no slash at its end */
    int64_t http_threads;
    bool access_log;

    int64_t cache_mb;
    const char *cache_dir, *cache_url; /* at most one is set */
    int64_t cache_dir_mb, cache_timeout_ms;

    struct content cors;
    const char *api_keys;
    double rate_limit;
    int64_t rate_burst;
    struct content trusted_proxies; /* a struct network_list */

    int64_t queue, heavy_queue, jobs_mb;
    double max_seconds;
    int64_t max_body_kb, bodies_mb, max_url_kb, max_connections;
    double request_timeout, stall_timeout;
    int64_t idle_timeout;
    double stop_delay;
    int64_t grace;
};

/* The rows' names are the flags. The second table is the start of the first. */
extern const struct parameter_table settings_of_serve, settings_of_generate;

/* Binds the defaults, then the variables, then the flags that the table has, and returns the other
 * flags. Each 0 that stands for a derived value is filled in. */
struct value settings_read(struct job *job, const struct parameter_table *table,
                           const struct value *flags, struct settings *settings);

/* WORLDSEED_CACHE_MB for cache-mb. */
const char *settings_variable(struct job *job, const struct parameter *row);

/* The bytes that one request may take to be read and bound. */
size_t settings_binding_memory(const struct settings *settings);
