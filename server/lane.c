#include "server/lane.h"

#include "generators/base/integers.h"
#include "server/runtime.h"

enum {
    LIGHT_MEMORY_SHARE = 4,
    AHEAD_SHARE = 4,
    MOST_LIGHT_CELLS = (TILE_SIZE + 1) * (TILE_SIZE + 1),
    MOST_LIGHT_VOLUME = 1 << 21, /* cells, which cost little to make but much to write */
    MOST_LIGHT_WORK = 32 << 20,  /* some tens of milliseconds */
    FIRST_ALLOWANCE = 4 << 20,   /* enough for most tiles */
};

struct lane lane_create(struct job *job, struct pool *pool, size_t memory) {
    struct lane lane = {pool, .memory = budget_create(job, memory)};
    lane.ahead = budget_create(job, memory / AHEAD_SHARE);
    return lane;
}

void lanes_create(struct job *job, const struct settings *settings, struct lane lanes[LANE_COUNT]) {
    const size_t memory = (size_t)settings->jobs_mb << 20, workers = (size_t)settings->workers;
    lanes[LANE_LIGHT] = lane_create(
        job, runtime_create_pool(job, workers, (size_t)settings->queue, POOL_FOREGROUND),
        memory / LIGHT_MEMORY_SHARE);
    lanes[LANE_HEAVY] = lane_create(
        job, runtime_create_pool(job, workers, (size_t)settings->heavy_queue, POOL_BACKGROUND),
        memory - memory / LIGHT_MEMORY_SHARE);
}

/* Only of an endless generator does the window tell the cost. A solver may take any time. */
enum lane_kind lane_of(const struct request *request) {
    const enum route_kind route = request->route->kind;
    const struct order *order = &request->order;
    if (!route_takes_parameters(request->route) || route == ROUTE_TILEJSON)
        return LANE_LIGHT;
    if (route == ROUTE_FIND || route == ROUTE_SURVEY || !order->generator->endless)
        return LANE_HEAVY;
    if (order->window.width * order->window.height * request->depth > MOST_LIGHT_VOLUME)
        return LANE_HEAVY;
    const size_t scale = request->format == FORMAT_PNG ? request->scale : 1;
    const size_t cells = order->window.width * order->window.height * scale * scale;
    return (route == ROUTE_TILE || cells <= MOST_LIGHT_CELLS) &&
                   order->generator->least_work(order->parameters, &order->window) <=
                       MOST_LIGHT_WORK
               ? LANE_LIGHT
               : LANE_HEAVY;
}

const char *lane_name(enum lane_kind kind) {
    return kind == LANE_LIGHT ? "light" : "heavy";
}

static void begin(struct job *job, void *context) {
    const struct lane_work *work = context;
    job_spend(job, 0); /* it may have been cancelled while it waited */
    work->run(job, work->context);
}

/* Returns the memory that it needed and was refused, or 0 if the failure is its outcome. With no
 * pool, its blocks run in turn. */
static size_t attempt(struct pool *pool, struct budget *memory, size_t reserved,
                      struct lane_work *work, struct failure *failure) {
    struct allowance allowance;
    allowance_open(&allowance, memory, reserved, work->cancelled);
    struct job_host host = *work->host;
    host.cancelled = work->cancelled;
    host.lender = &allowance.lender;
    host.spread = pool ? pool_spread : NULL;
    host.pool = pool;

    struct job job;
    job_create(&job, &host);
    job_try(&job, begin, work);
    job_destroy(&job);
    allowance_close(&allowance);
    *failure = job.failure;
    return failure->kind == FAILURE_UNAVAILABLE ? allowance.refused : 0;
}

/* No one knows a job's memory beforehand. It takes what is free as it goes, and if that runs out,
 * it starts again once half as much again as it had reached can be set aside for it. It does not
 * count on what is held ahead, since a stream gives that back only after this very job. */
struct failure lane_run(const struct lane *lane, struct lane_work *work) {
    const size_t limit = lane->memory->limit, certain = limit - lane->ahead->limit;
    struct pool *helpers = lane->pool;
    struct failure failure;
    for (size_t reserved = work->optional ? 0 : FIRST_ALLOWANCE;; work->restarts++) {
        const size_t needed = attempt(helpers, lane->memory, reserved, work, &failure);
        work->outgrown = needed > certain && work->kind == LANE_LIGHT;
        if (needed == 0 || work->optional || work->outgrown)
            return failure;
        if (needed > limit && !helpers)
            break;
        reserved = size_minimum(needed + needed / 2, certain);
        if (needed > certain && helpers)
            helpers = NULL;
        else
            reserved = size_maximum(reserved, needed);
    }
    failure_set(&failure, FAILURE_UNAVAILABLE, NULL,
                "it needs more memory than this server gives its jobs; ask for less, or raise "
                "--jobs-mb");
    return failure;
}
