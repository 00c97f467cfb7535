#include "server/flight.h"

#include "server/clock.h"

#include <stdlib.h>

/* Then an answer is better sent plain than kept waiting for a compressor. */
#define PATIENCE_FOR_GZIP (50 * CLOCK_MILLISECOND)

/* Apart from its flight, which goes on without it if the store hangs. */
struct lookup {
    struct pool_task task;
    struct service *service;
    struct digest key;
    struct flight *flight; /* NULL once it has stopped waiting */
};

/* ---- Landing */

void flight_deliver(struct service *service, struct waiter *waiter, struct answer *answer) {
    waiter->answer = answer_retain(answer);
    waiter->gzipped = waiter->wants_gzip && answer->gzip.bytes;
    waiter->body = waiter->gzipped ? answer->gzip : answer->rendering.body;
    service->counts.answers[waiter->provenance]++;
}

struct failure flight_explain(struct service *service, enum lane_kind lane, enum flight_end end) {
    struct lane_state *counts = &service->counts.lanes[lane];
    struct failure failure;
    counts->refused += end == FLIGHT_REFUSED;
    counts->dropped += end == FLIGHT_UNWANTED;
    counts->late += end == FLIGHT_LATE;
    if (end == FLIGHT_REFUSED)
        failure_set(&failure, FAILURE_UNAVAILABLE, NULL,
                    "every worker is busy and the queue (%s) is full; try again shortly",
                    lane == LANE_LIGHT ? "--queue" : "--heavy-queue");
    else if (end == FLIGHT_LATE)
        failure_set(&failure, FAILURE_UNAVAILABLE, NULL,
                    "it was not done within the %g s that --max-seconds allows; try again, or "
                    "ask for less",
                    clock_to_seconds(service->plan.time_limit));
    else
        failure_set(&failure, FAILURE_UNAVAILABLE, NULL, "%s",
                    end == FLIGHT_UNWANTED ? "the work was dropped, since the client had hung up"
                                           : "the server is stopping");
    return failure;
}

static void leave_table(struct flight *flight) {
    struct table *flights = &flight->service->flights;
    if (table_find(flights, &flight->node.key) == &flight->node)
        table_remove(flights, &flight->node);
}

static bool keep_answer(struct flight *flight) {
    struct cache *cache = &flight->service->cache;
    cache_remove(cache, &flight->node.key);
    answer_add_gzip(flight->answer, flight->gzip);
    return cache_store(cache, flight->answer);
}

/* With no answer, its waiters get the failure, unless the flight was cut short. */
static void land(struct flight *flight, struct failure failure) {
    struct service *service = flight->service;
    leave_table(flight);
    const bool stored = flight->answer && keep_answer(flight);
    if (!flight->answer && flight->end != FLIGHT_NOT_CUT)
        failure = flight_explain(service, flight->lane, flight->end);
    for (struct waiter *waiter = flight->waiters; waiter; waiter = waiter->next) {
        if (flight->fetched)
            waiter->provenance = PROVENANCE_FETCHED;
        else if (stored && waiter->provenance == PROVENANCE_GENERATED)
            waiter->provenance = PROVENANCE_STORED;
        waiter->timing = flight->timing;
        if (flight->answer)
            flight_deliver(service, waiter, flight->answer);
        else
            waiter->failure = failure;
        service->counts.waiters--;
    }
    flight->next_landed = service->landed;
    service->landed = flight;
}

static void land_cut_short(struct flight *flight, enum flight_end end) {
    flight->end = end;
    land(flight, (struct failure){0});
}

void flights_unlock(struct service *service) {
    struct flight *flight = service->landed;
    service->landed = NULL;
    pthread_mutex_unlock(&service->lock);
    for (struct flight *later; flight; flight = later) {
        later = flight->next_landed;
        if (flight->answer)
            answer_release(flight->answer);
        for (struct waiter *waiter = flight->waiters, *next; waiter; waiter = next) {
            next = waiter->next;
            waiter->wake(waiter);
        }
        free(flight);
    }
}

/* ---- In a lane */

/* The limits are part of it, since what is cached must not decide whether a request gets a 422. */
static struct digest store_key(const struct flight *flight) {
    const struct job_host *host = flight->service->plan.host;
    struct digester digester;
    digester_start(&digester);
    digester_add(&digester, &flight->node.key, DIGEST_SIZE);
    digester_add_integer(&digester, (int64_t)host->memory_limit);
    digester_add_integer(&digester, (int64_t)host->work_limit);
    return digester_finish(&digester);
}

static struct budget *memory_of(const struct flight *flight) {
    return flight->service->plan.lanes[flight->lane].memory;
}

static bool uses_store(const struct flight *flight) {
    return flight->service->plan.store && route_takes_parameters(flight->request->route);
}

static void generate(struct job *job, void *context) {
    struct flight *flight = context;
    const struct rendering rendering = render_request(job, flight->request);
    flight->answer =
        job_require_memory(job, answer_create(&flight->node.key, rendering, memory_of(flight)));
    if (uses_store(flight)) {
        const struct digest key = store_key(flight);
        store_put(flight->service->plan.store, &key, &rendering);
    }
}

static void compress(struct job *job, void *context) {
    struct flight *flight = context;
    flight->gzip = render_gzip(job, flight->answer->rendering.body);
}

/* Gives up the lock meanwhile. */
static struct failure run_job(struct flight *flight, struct lane_work *work) {
    struct service *service = flight->service;
    work->kind = flight->lane;
    work->host = service->plan.host;
    work->cancelled = &flight->cancelled;
    work->context = flight;
    pthread_mutex_unlock(&service->lock);
    const struct failure failure = lane_run(&service->plan.lanes[work->kind], work);
    pthread_mutex_lock(&service->lock);
    service->counts.lanes[work->kind].restarts += work->restarts;
    return failure;
}

/* An answer that only lacks its gzip is better sent plain than refused, and so lands either way. */
static void enqueue(struct flight *flight) {
    const struct service_plan *plan = &flight->service->plan;
    flight->queued = clock_now();
    flight->pool = flight->answer ? plan->compressors : plan->lanes[flight->lane].pool;
    if (!pool_submit(flight->pool, &flight->task, flight->promised))
        land_cut_short(flight, FLIGHT_REFUSED);
}

/* Called with the lock held. */
static void work_on(struct flight *flight) {
    struct service *service = flight->service;
    struct lane_state *counts = &service->counts.lanes[flight->lane];
    struct lane_work making = {.run = generate}, packing = {.run = compress, .optional = true};
    struct failure failure = {0};
    const uint64_t start = clock_now();
    if (!flight->answer) {
        failure = run_job(flight, &making);
        if (making.outgrown && flight->end == FLIGHT_NOT_CUT) {
            counts->restarts++;
            flight->lane = LANE_HEAVY;
            flight->promised = true;
            enqueue(flight);
            return;
        }
        counts->jobs++;
        counts->failed += !flight->answer;
    }
    /* If it fails, the plain bytes still answer. */
    if (flight->answer && flight->wants_gzip)
        service->counts.compressions += run_job(flight, &packing).kind == FAILURE_NONE;
    flight->timing.queue = start - flight->queued;
    flight->timing.work = clock_now() - start;
    land(flight, failure);
}

static void fly(void *context) {
    struct service *service = ((struct flight *)context)->service;
    pthread_mutex_lock(&service->lock);
    work_on(context);
    flights_unlock(service);
}

/* ---- At the store */

static void take_from_store(struct flight *flight, const struct rendering *found) {
    flight->lookup = NULL;
    flight->timing.store = clock_now() - flight->launched;
    flight->answer = found ? answer_create(&flight->node.key, *found, memory_of(flight)) : NULL;
    flight->fetched = flight->answer != NULL;
    if (flight->fetched && !flight->wants_gzip)
        land(flight, (struct failure){0});
    else
        enqueue(flight);
}

static void look_up(void *context) {
    struct lookup *lookup = context;
    struct service *service = lookup->service;
    struct rendering rendering;
    const bool found = store_get(service->plan.store, &lookup->key, &rendering);
    pthread_mutex_lock(&service->lock);
    if (lookup->flight)
        take_from_store(lookup->flight, found ? &rendering : NULL);
    else if (found)
        free(rendering.body.bytes);
    flights_unlock(service);
    free(lookup);
}

/* What is fetched counts against the lane's memory too, so none is fetched while that is spent. */
static bool begin_lookup(struct flight *flight) {
    struct service *service = flight->service;
    if (!uses_store(flight) || !store_is_up(service->plan.store) ||
        budget_used(memory_of(flight)) >= memory_of(flight)->limit)
        return false;
    struct lookup *lookup = malloc(sizeof *lookup);
    if (!lookup)
        return false;
    *lookup =
        (struct lookup){{.run = look_up, .context = lookup}, service, store_key(flight), flight};
    if (pool_submit(service->plan.readers, &lookup->task, false))
        flight->lookup = lookup;
    else
        free(lookup);
    return flight->lookup != NULL;
}

static void abandon_lookup(struct flight *flight) {
    flight->lookup->flight = NULL;
    if (pool_withdraw(flight->service->plan.readers, &flight->lookup->task))
        free(flight->lookup);
    flight->lookup = NULL;
}

/* ---- From outside */

struct flight *flight_create(struct service *service, const struct waiter *first,
                             struct answer *cached) {
    struct flight *flight = malloc(sizeof *flight);
    if (!flight)
        return NULL;
    *flight = (struct flight){.node.key = first->request->key,
                              .service = service,
                              .request = first->request,
                              .lane = lane_of(first->request),
                              .launched = clock_now(),
                              .task = {.run = fly, .context = flight},
                              .answer = cached ? answer_retain(cached) : NULL};
    table_insert(&service->flights, &flight->node);
    return flight;
}

void flight_board(struct flight *flight, struct waiter *waiter) {
    waiter->next = flight->waiters;
    flight->waiters = waiter;
    flight->wants_gzip |= waiter->wants_gzip;
    flight->promised |= waiter->promised;
    flight->service->counts.waiters++;
}

void flight_send_off(struct flight *flight) {
    if (flight->service->closed)
        land_cut_short(flight, FLIGHT_CLOSED);
    else if (flight->answer || !begin_lookup(flight))
        enqueue(flight);
}

/* It leaves the table at once, so that a later request does not board a doomed flight. */
void flight_cancel(struct flight *flight, enum flight_end reason) {
    const bool at_store = flight->lookup != NULL;
    if (at_store)
        abandon_lookup(flight);
    if (at_store || pool_withdraw(flight->pool, &flight->task)) {
        land_cut_short(flight, reason);
        return;
    }
    leave_table(flight);
    flight->end = reason;
    atomic_store(&flight->cancelled, true);
}

static bool is_wanted(const struct flight *flight) {
    for (const struct waiter *waiter = flight->waiters; waiter; waiter = waiter->next)
        if (!waiter->gone || !atomic_load(waiter->gone))
            return true;
    return false;
}

void flight_check(struct flight *flight, uint64_t now) {
    struct service *service = flight->service;
    if (!is_wanted(flight)) {
        flight_cancel(flight, FLIGHT_UNWANTED);
    } else if (now > flight->launched + service->plan.time_limit) {
        flight_cancel(flight, FLIGHT_LATE);
    } else if (flight->lookup && now > flight->launched + service->plan.store_time_limit) {
        service->counts.late_lookups++;
        abandon_lookup(flight);
        take_from_store(flight, NULL);
    } else if (flight->pool == service->plan.compressors &&
               now > flight->queued + PATIENCE_FOR_GZIP && pool_load(flight->pool).running > 0 &&
               pool_withdraw(flight->pool, &flight->task)) {
        land(flight, (struct failure){0});
    }
}
