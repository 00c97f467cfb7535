#include "server/service.h"

#include <pthread.h>
#include <stdlib.h>

struct service {
    pthread_mutex_t lock;
    const struct job_host *host;
    struct cache cache;
    struct table flights;
    struct service_state counts;
};

/* The placeholder for an answer under way. It leaves the table as the answer enters the cache,
 * under one lock, so an equal request always finds one of the two. */
struct flight {
    struct table_node node;
    struct pool_task task;
    struct service *service;
    const struct request *request; /* of the first waiter, which lasts as long as the flight */
    struct waiter *waiters;
    bool wants_gzip;
    struct answer *answer; /* there from the start if only its gzip is missing */
    struct blob gzip;
};

struct service *service_create(const struct job_host *host, size_t cache_limit) {
    struct service *service = malloc(sizeof *service);
    if (service) {
        *service = (struct service){.host = host, .cache.limit = cache_limit};
        pthread_mutex_init(&service->lock, NULL);
    }
    return service;
}

void service_destroy(struct service *service) {
    cache_destroy(&service->cache);
    table_destroy(&service->flights);
    pthread_mutex_destroy(&service->lock);
    free(service);
}

void service_set_busy(struct failure *failure) {
    failure_set(failure, FAILURE_UNAVAILABLE, NULL,
                "every worker is busy and the queue is full; try again shortly");
}

static void deliver(struct service *service, struct waiter *waiter, struct answer *answer) {
    waiter->answer = answer_retain(answer);
    waiter->gzipped = waiter->wants_gzip && answer->gzip.bytes;
    waiter->body = waiter->gzipped ? answer->gzip : answer->rendering.body;
    service->counts.answers[waiter->provenance]++;
}

static bool deliver_if_whole(struct service *service, struct waiter *waiter,
                             struct answer *cached) {
    if (!cached || (waiter->wants_gzip && !cached->gzip.bytes))
        return false;
    waiter->provenance = PROVENANCE_HIT;
    deliver(service, waiter, cached);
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

static void generate(struct job *job, void *context) {
    struct flight *flight = context;
    job_spend(job, 0); /* it may have been cancelled while it was queued */
    const struct rendering rendering = render_request(job, flight->request);
    flight->answer = job_require_memory(job, answer_create(&flight->node.key, rendering));
}

static void compress(struct job *job, void *context) {
    struct flight *flight = context;
    flight->gzip = render_gzip(job, flight->answer->rendering.body);
}

static struct failure run_job(struct flight *flight, void (*work)(struct job *, void *)) {
    struct job job;
    job_create(&job, flight->service->host);
    job_try(&job, work, flight);
    job_destroy(&job);
    return job.failure;
}

/* Called with the lock held. */
static void land(struct flight *flight, const struct failure *failure) {
    struct service *service = flight->service;
    bool stored = false;
    table_remove(&service->flights, &flight->node);
    if (flight->answer) {
        cache_remove(&service->cache, flight->answer);
        flight->answer->gzip = flight->gzip;
        stored = cache_store(&service->cache, flight->answer);
    }
    for (struct waiter *waiter = flight->waiters; waiter; waiter = waiter->next) {
        if (stored && waiter->provenance == PROVENANCE_GENERATED)
            waiter->provenance = PROVENANCE_STORED;
        if (flight->answer)
            deliver(service, waiter, flight->answer);
        else
            waiter->failure = *failure;
        service->counts.waiters--;
    }
}

static void fly(void *context) {
    struct flight *flight = context;
    struct service *service = flight->service;
    const bool generates = !flight->answer;
    const struct failure failure = generates ? run_job(flight, generate) : (struct failure){0};

    pthread_mutex_lock(&service->lock);
    service->counts.jobs += generates;
    service->counts.failed_jobs += !flight->answer;
    if (flight->answer && flight->wants_gzip) {
        pthread_mutex_unlock(&service->lock);
        run_job(flight, compress); /* if it fails, the plain bytes still answer */
        pthread_mutex_lock(&service->lock);
        service->counts.compressions++;
    }
    land(flight, &failure);
    pthread_mutex_unlock(&service->lock);

    for (struct waiter *waiter = flight->waiters, *next; waiter; waiter = next) {
        next = waiter->next;
        waiter->wake(waiter);
    }
    if (flight->answer)
        answer_release(flight->answer);
    free(flight);
}

/* Called with the lock held, which keeps the flight from landing before its waiter is aboard. */
static struct flight *launch(struct service *service, const struct waiter *first,
                             struct answer *cached) {
    struct flight *flight = malloc(sizeof *flight);
    if (!flight)
        return NULL;
    *flight = (struct flight){.node.key = first->request->key,
                              .task = {.run = fly, .context = flight},
                              .service = service,
                              .request = first->request,
                              .answer = cached ? answer_retain(cached) : NULL};
    if (pool_submit(service->host->pool, &flight->task, first->promised)) {
        table_insert(&service->flights, &flight->node);
        return flight;
    }
    if (cached)
        answer_release(cached);
    free(flight);
    return NULL;
}

/* Whether the waiter now waits; if not, it has its outcome. Called with the lock held. */
static bool board(struct service *service, struct waiter *waiter) {
    struct answer *cached = cache_find(&service->cache, &waiter->request->key);
    if (deliver_if_whole(service, waiter, cached))
        return false;

    struct flight *flight = (struct flight *)table_find(&service->flights, &waiter->request->key);
    waiter->provenance = cached   ? PROVENANCE_HIT
                         : flight ? PROVENANCE_COLLAPSED
                                  : PROVENANCE_GENERATED;
    flight = flight ? flight : launch(service, waiter, cached);
    if (flight) {
        waiter->next = flight->waiters;
        flight->waiters = waiter;
        flight->wants_gzip |= waiter->wants_gzip;
        service->counts.waiters++;
    } else if (cached) {
        deliver(service, waiter, cached); /* better uncompressed than refused */
    } else {
        service_set_busy(&waiter->failure);
        service->counts.refusals++;
    }
    return flight != NULL;
}

void service_submit(struct service *service, struct waiter *waiter) {
    pthread_mutex_lock(&service->lock);
    const bool waits = board(service, waiter);
    pthread_mutex_unlock(&service->lock);
    if (!waits)
        waiter->wake(waiter);
}

struct service_state service_state(struct service *service) {
    pthread_mutex_lock(&service->lock);
    struct service_state state = service->counts;
    state.evictions = service->cache.evictions;
    state.cache_size = service->cache.size;
    state.cache_limit = service->cache.limit;
    state.cache_entries = service->cache.table.count;
    pthread_mutex_unlock(&service->lock);
    state.load = pool_load(service->host->pool);
    return state;
}
