#include "server/runtime.h"

#include "generators/base/text.h"
#include "generators/registry.h"
#include "server/files.h"
#include "server/json_file.h"
#include "server/memo_cache.h"

#include <string.h>
#include <sys/resource.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

struct preset_file {
    struct catalog *catalog;
    const char *generator, *name;
    struct blob content;
};

static uint64_t work_limit(const struct settings *settings) {
    return (uint64_t)settings->max_work * 1000000;
}

static void add_preset(struct job *job, void *context) {
    const struct preset_file *file = context;
    catalog_find(job, file->catalog, file->generator, 0);
    catalog_add_preset(job, file->catalog, file->generator, file->name,
                       (const char *)file->content.bytes, file->content.size);
}

/* The name without .json, or NULL for any other file. */
static const char *preset_name(struct job *job, const char *file_name) {
    const char *extension = strrchr(file_name, '.');
    return extension && text_equal_ignoring_case(extension, ".json")
               ? text_copy(job, file_name, (size_t)(extension - file_name))
               : NULL;
}

static void load_presets_of(struct job *job, struct catalog *catalog, const char *folder,
                            const char *generator) {
    for (const char *const *entry = file_list(job, folder); *entry; entry++) {
        const char *path = text_format(job, "%s/%s", folder, *entry);
        struct preset_file file = {catalog, generator, .name = preset_name(job, *entry)};
        if (!file.name)
            continue;
        file.content = file_read(job, path);
        json_file_blame(job, path, (const char *)file.content.bytes, add_preset, &file);
    }
}

void runtime_add_presets(struct job *job, struct catalog *catalog, const char *folder) {
    for (const char *const *entry = file_list(job, folder); *entry; entry++) {
        const char *path = text_format(job, "%s/%s", folder, *entry);
        if (file_is_folder(path))
            load_presets_of(job, catalog, path, *entry);
        else if (preset_name(job, *entry))
            job_fail(job, FAILURE_INVALID, NULL,
                     "the preset %s belongs in a folder named after its generator", path);
    }
}

struct catalog *runtime_load_catalog(struct job *job, const struct settings *settings) {
    struct catalog *catalog = catalog_create(job, registry_generators,
                                             (uint64_t)settings->max_cells, work_limit(settings));
    if (settings->presets)
        runtime_add_presets(job, catalog, settings->presets);
    return catalog;
}

static void destroy_memos(void *store) {
    memo_cache_destroy(store);
}

static void destroy_pool(void *pool) {
    pool_destroy(pool);
}

struct pool *runtime_create_pool(struct job *job, size_t workers, size_t queue_limit,
                                 enum pool_priority priority) {
    struct pool *pool = pool_create(workers, queue_limit, priority);
    if (!pool)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "cannot start %zu worker threads", workers);
    job_defer(job, destroy_pool, pool);
    return pool;
}

struct job_host *runtime_create_host(struct job *job, const struct settings *settings,
                                     size_t workers) {
    struct job_host *host = JOB_NEW(job, struct job_host);
    *host = (struct job_host){.memory_limit = (size_t)settings->max_job_mb << 20,
                              .work_limit = work_limit(settings),
                              .nesting_limit = (int)settings->max_nesting,
                              .kernels = kernel_level_best(),
                              .spread = pool_spread};
    host->memos = job_require_memory(job, memo_cache_create((size_t)settings->memo_mb << 20));
    job_defer(job, destroy_memos, host->memos);
    host->pool = runtime_create_pool(job, workers, 0, POOL_FOREGROUND);
    return host;
}

/* A tile's scratch must be reused from job to job, not mapped and faulted in anew, while a large
 * job's memory must go back to the system. Left alone, glibc moves that line as high as 32 MB. */
void runtime_tune_allocator(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 24 << 20);

    /* Each thread's heap takes 64 MB of addresses, of which `ulimit -v` may allow few. */
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1 + (int)size_minimum(addresses.rlim_cur / 8 / (64 << 20), 1024));
#endif
}
