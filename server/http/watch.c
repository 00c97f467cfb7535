#include "server/http/watch.h"

#include "api/problem.h"
#include "generators/base/text.h"
#include "server/clock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#define SWEEP_INTERVAL (20 * CLOCK_MILLISECOND)
#define SURPLUS_PATIENCE CLOCK_SECOND /* for the request that is going to be refused */
#define TIME_PER_UPLOADED_BYTE (CLOCK_SECOND / 8192)

/* Two values of a deadline that no clock reaches. */
#define NO_DEADLINE UINT64_MAX
#define CUT (UINT64_MAX - 1)

struct watch {
    const struct settings *settings;
    struct service *service;
    const char *timeout_reply, *surplus_reply;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t stop;
    bool stopping;
    struct peer *peers;
    struct watch_state state;
};

/* ---- Sweeping, with the lock held, which keeps the sockets open */

static void cut_if_late(struct watch *watch, struct peer *peer, uint64_t now) {
    uint64_t deadline = atomic_load(&peer->deadline);
    if (now < deadline || !atomic_compare_exchange_strong(&peer->deadline, &deadline, CUT))
        return;
    if (!atomic_load(&peer->between_requests)) {
        const bool surplus = atomic_load(&peer->surplus);
        const char *reply = surplus ? watch->surplus_reply : watch->timeout_reply;
        send(peer->socket, reply, strlen(reply), MSG_DONTWAIT | MSG_NOSIGNAL);
        watch->state.cut += !surplus;
    }
    shutdown(peer->socket, SHUT_RDWR);
}

/* Otherwise a few replies that nobody reads would stop a whole lane. */
static void cut_if_in_the_way(struct watch *watch, struct peer *peer, uint64_t now) {
    struct budget *creditor = atomic_load_explicit(&peer->creditor, memory_order_relaxed);
    const uint64_t patience = clock_from_seconds(watch->settings->stall_timeout);
    if (!creditor || budget_line_length(creditor) == 0) {
        peer->pace = (struct pace){0};
    } else if (pace_is_too_slow(&peer->pace, peer->socket, now, patience) &&
               atomic_exchange(&peer->deadline, CUT) != CUT) {
        watch->state.cut++;
        shutdown(peer->socket, SHUT_RDWR);
    }
}

static void sweep_peers(struct watch *watch, uint64_t now) {
    struct hang_up_batch batch = {.now = now};
    for (struct peer *peer = watch->peers; peer; peer = peer->next) {
        cut_if_late(watch, peer, now);
        cut_if_in_the_way(watch, peer, now);
        if (peer->vigil.gone)
            hang_up_add(&batch, peer->socket, &peer->vigil);
    }
    hang_up_finish(&batch);
}

static void *keep_watch(void *context) {
    struct watch *watch = context;
    pthread_mutex_lock(&watch->lock);
    while (!watch->stopping) {
        const uint64_t now = clock_now();
        sweep_peers(watch, now);
        pthread_mutex_unlock(&watch->lock);
        service_sweep(watch->service, now);
        pthread_mutex_lock(&watch->lock);
        if (!watch->stopping)
            clock_wait_until(&watch->stop, &watch->lock, clock_now() + SWEEP_INTERVAL);
    }
    pthread_mutex_unlock(&watch->lock);
    return NULL;
}

/* ---- The watch */

struct failure watch_surplus_failure(const struct watch *watch) {
    struct failure failure;
    failure_set(&failure, FAILURE_UNAVAILABLE, NULL,
                "the server has the %zu connections that --max-connections allows; try again "
                "shortly",
                watch->state.limit);
    return failure;
}

/* For a connection on which libmicrohttpd has no request to answer. */
static const char *whole_reply(struct job *job, int status, struct failure failure) {
    const struct blob body = render_problem(job, status, &failure);
    job_defer(job, free, body.bytes);
    return text_format(job,
                       "HTTP/1.1 %d %s\r\nConnection: close\r\nCache-Control: no-store\r\n%s"
                       "Content-Type: " PROBLEM_MEDIA_TYPE "\r\nContent-Length: %zu\r\n\r\n%.*s",
                       status, problem_title(status), status == 503 ? "Retry-After: 1\r\n" : "",
                       body.size, (int)body.size, (const char *)body.bytes);
}

static void stop(void *context) {
    struct watch *watch = context;
    pthread_mutex_lock(&watch->lock);
    watch->stopping = true;
    pthread_cond_signal(&watch->stop);
    pthread_mutex_unlock(&watch->lock);
    pthread_join(watch->thread, NULL);
    pthread_cond_destroy(&watch->stop);
    pthread_mutex_destroy(&watch->lock);
}

struct watch *watch_start(struct job *job, const struct settings *settings, size_t limit,
                          struct service *service) {
    struct watch *watch = JOB_NEW(job, struct watch);
    *watch = (struct watch){.settings = settings, .service = service, .state.limit = limit};
    struct failure timeout;
    failure_set(&timeout, FAILURE_INVALID, NULL,
                "the request did not arrive within the %g s that --request-timeout allows",
                settings->request_timeout);
    watch->timeout_reply = whole_reply(job, 408, timeout);
    watch->surplus_reply = whole_reply(job, 503, watch_surplus_failure(watch));

    pthread_mutex_init(&watch->lock, NULL);
    clock_create_condition(&watch->stop);
    if (pthread_create(&watch->thread, NULL, keep_watch, watch) != 0)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "cannot start a thread");
    job_defer(job, stop, watch);
    return watch;
}

struct watch_state watch_state(struct watch *watch) {
    pthread_mutex_lock(&watch->lock);
    const struct watch_state state = watch->state;
    pthread_mutex_unlock(&watch->lock);
    return state;
}

/* ---- Its connections */

static uint64_t request_deadline(const struct peer *peer, uint64_t now) {
    const uint64_t time = clock_from_seconds(peer->watch->settings->request_timeout);
    return now + (atomic_load(&peer->surplus) ? size_minimum(time, SURPLUS_PATIENCE) : time);
}

/* Called with the lock held. */
static void take_place_if_free(struct peer *peer) {
    struct watch_state *state = &peer->watch->state;
    const bool room = state->connections < state->limit;
    state->connections += room;
    atomic_store(&peer->surplus, !room);
}

struct peer *peer_create(struct watch *watch, int socket, const struct sockaddr *address) {
    struct peer *peer = malloc(sizeof *peer);
    if (!peer)
        return NULL;
    *peer = (struct peer){.watch = watch, .socket = socket, .address = address_of_socket(address)};
    peer->trusted = address_is_among(&peer->address, watch->settings->trusted_proxies.parsed);
    pthread_mutex_lock(&watch->lock);
    take_place_if_free(peer);
    atomic_store(&peer->deadline, request_deadline(peer, clock_now()));
    peer->link = &watch->peers;
    peer->next = watch->peers;
    if (peer->next)
        peer->next->link = &peer->next;
    watch->peers = peer;
    pthread_mutex_unlock(&watch->lock);
    return peer;
}

void peer_destroy(struct peer *peer) {
    struct watch *watch = peer->watch;
    pthread_mutex_lock(&watch->lock);
    *peer->link = peer->next;
    if (peer->next)
        peer->next->link = peer->link;
    if (atomic_load(&peer->surplus))
        watch->state.refused++;
    else
        watch->state.connections--;
    pthread_mutex_unlock(&watch->lock);
    free(peer);
}

/* Only the sweep changes it meanwhile, and only to CUT, which is for good. */
static bool set_deadline(struct peer *peer, uint64_t deadline) {
    uint64_t old = atomic_load(&peer->deadline);
    return old != CUT && atomic_compare_exchange_strong(&peer->deadline, &old, deadline);
}

void peer_begin_request(struct peer *peer, uint64_t now) {
    if (atomic_load(&peer->surplus)) {
        pthread_mutex_lock(&peer->watch->lock);
        take_place_if_free(peer);
        pthread_mutex_unlock(&peer->watch->lock);
    }
    set_deadline(peer, request_deadline(peer, now));
    atomic_store_explicit(&peer->between_requests, false, memory_order_relaxed);
}

void peer_count_upload(struct peer *peer, size_t size) {
    const uint64_t deadline = atomic_load(&peer->deadline);
    if (deadline < CUT)
        set_deadline(peer, deadline + size * TIME_PER_UPLOADED_BYTE);
}

bool peer_begin_reply(struct peer *peer) {
    return set_deadline(peer, NO_DEADLINE);
}

void peer_end_reply(struct peer *peer, uint64_t now) {
    peer_owe(peer, NULL);
    atomic_store_explicit(&peer->between_requests, true, memory_order_relaxed);
    set_deadline(peer, now + (uint64_t)peer->watch->settings->idle_timeout * CLOCK_SECOND);
}

bool peer_was_cut(const struct peer *peer) {
    return atomic_load(&peer->deadline) == CUT;
}

void peer_begin_wait(struct peer *peer, atomic_bool *gone, bool may_probe) {
    const struct vigil vigil = {.gone = gone, .start = clock_now(), .may_probe = may_probe};
    pthread_mutex_lock(&peer->watch->lock);
    peer->vigil = vigil;
    pthread_mutex_unlock(&peer->watch->lock);
}

void peer_end_wait(struct peer *peer) {
    pthread_mutex_lock(&peer->watch->lock);
    peer->vigil.gone = NULL;
    pthread_mutex_unlock(&peer->watch->lock);
}
