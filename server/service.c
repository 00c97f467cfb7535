#include "server/service.h"

#include "server/flight.h"

static void destroy(void *context) {
    struct service *service = context;
    cache_destroy(&service->cache);
    table_destroy(&service->flights);
    pthread_mutex_destroy(&service->lock);
}

struct service *service_create(struct job *job, const struct service_plan *plan) {
    struct service *service = JOB_NEW(job, struct service);
    *service = (struct service){.plan = *plan, .cache.limit = plan->cache_limit};
    pthread_mutex_init(&service->lock, NULL);
    job_defer(job, destroy, service);
    return service;
}

static bool deliver_if_whole(struct service *service, struct waiter *waiter,
                             struct answer *cached) {
    if (!cached || (waiter->wants_gzip && !cached->gzip.bytes))
        return false;
    waiter->provenance = PROVENANCE_HIT;
    flight_deliver(service, waiter, cached);
    return true;
}

bool service_find(struct service *service, struct waiter *waiter) {
    pthread_mutex_lock(&service->lock);
    const bool found =
        deliver_if_whole(service, waiter, cache_find(&service->cache, &waiter->request->key));
    pthread_mutex_unlock(&service->lock);
    return found;
}

bool service_find_at(struct service *service, struct waiter *waiter, uintptr_t body) {
    pthread_mutex_lock(&service->lock);
    struct answer *cached = cache_find(&service->cache, &waiter->request->key);
    const bool found =
        cached &&
        (uintptr_t)(waiter->wants_gzip ? cached->gzip : cached->rendering.body).bytes == body &&
        deliver_if_whole(service, waiter, cached);
    pthread_mutex_unlock(&service->lock);
    return found;
}

/* Whether the waiter is on a flight; if not, it has its outcome. Called with the lock held. */
static bool board(struct service *service, struct waiter *waiter) {
    struct answer *cached = cache_find(&service->cache, &waiter->request->key);
    if (deliver_if_whole(service, waiter, cached))
        return false;

    struct flight *found = (struct flight *)table_find(&service->flights, &waiter->request->key);
    struct flight *flight = found ? found : flight_create(service, waiter, cached);
    if (!flight) {
        failure_set(&waiter->failure, FAILURE_UNAVAILABLE, NULL, "the machine is out of memory");
        return false;
    }
    waiter->provenance = cached  ? PROVENANCE_HIT
                         : found ? PROVENANCE_COLLAPSED
                                 : PROVENANCE_GENERATED;
    flight_board(flight, waiter);
    if (!found)
        flight_send_off(flight);
    return true;
}

void service_submit(struct service *service, struct waiter *waiter) {
    pthread_mutex_lock(&service->lock);
    const bool aboard = board(service, waiter);
    flights_unlock(service);
    if (!aboard)
        waiter->wake(waiter);
}

bool service_has_room(struct service *service, const struct request *request) {
    return pool_has_room(service->plan.lanes[lane_of(request)].pool, 1);
}

struct budget *service_claim_slack(struct service *service, const struct request *request,
                                   size_t size) {
    enum { SPARE_PLACES = 16 };
    const struct lane *lane = &service->plan.lanes[lane_of(request)];
    const bool claimed = pool_has_room(lane->pool, SPARE_PLACES) &&
                         budget_used(lane->memory) < lane->memory->limit / 2 &&
                         budget_take(lane->ahead, size);
    return claimed ? lane->ahead : NULL;
}

void service_refuse(struct job *job, struct service *service, const struct request *request) {
    pthread_mutex_lock(&service->lock);
    const struct failure failure = flight_explain(service, lane_of(request), FLIGHT_REFUSED);
    pthread_mutex_unlock(&service->lock);
    job_rethrow(job, &failure);
}

void service_sweep(struct service *service, uint64_t now) {
    pthread_mutex_lock(&service->lock);
    for (struct table_node *node = service->flights.oldest, *next; node; node = next) {
        next = node->newer;
        flight_check((struct flight *)node, now);
    }
    flights_unlock(service);
}

void service_close(struct service *service) {
    pthread_mutex_lock(&service->lock);
    service->closed = true;
    if (service->plan.store)
        store_stop_reading(service->plan.store);
    while (service->flights.oldest)
        flight_cancel((struct flight *)service->flights.oldest, FLIGHT_CLOSED);
    flights_unlock(service);
}

/* In the order in which they hand work on. */
bool service_is_idle(struct service *service) {
    const struct service_plan *plan = &service->plan;
    return (!plan->readers || pool_is_idle(plan->readers)) && pool_is_idle(plan->compressors) &&
           pool_is_idle(plan->lanes[LANE_LIGHT].pool) && pool_is_idle(plan->lanes[LANE_HEAVY].pool);
}

struct service_state service_state(struct service *service) {
    pthread_mutex_lock(&service->lock);
    struct service_state state = service->counts;
    state.evictions = service->cache.evictions;
    state.cache_size = service->cache.size;
    state.cache_limit = service->cache.limit;
    state.cache_entries = service->cache.probation.count + service->cache.proven.count;
    pthread_mutex_unlock(&service->lock);
    for (size_t i = 0; i < LANE_COUNT; i++) {
        const struct lane *lane = &service->plan.lanes[i];
        state.lanes[i].load = pool_load(lane->pool);
        state.lanes[i].memory = budget_used(lane->memory);
        state.lanes[i].awaiting_memory = budget_line_length(lane->memory);
        state.lanes[i].memory_limit = lane->memory->limit;
    }
    return state;
}
