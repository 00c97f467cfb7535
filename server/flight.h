/* The inside of the service. A flight is the placeholder for an answer under way, on which equal
 * requests wait. It leaves the table as the answer enters the cache, under one lock, so a request
 * always finds one of the two.
 *
 *     launched -> looked up in the store -> queued in a lane -> run -> landed -> waiters woken
 *
 * An answer that lacks only its gzip goes to the compressors instead, and so waits for no job. A
 * flight can be cancelled at any step. Everything here is called with the service's lock held. */
#pragma once

#include "server/service.h"

struct service {
    struct service_plan plan;
    pthread_mutex_t lock;
    struct cache cache;
    struct table flights;
    struct flight *landed; /* their waiters are woken as the lock is given up */
    bool closed;
    struct service_state counts;
};

enum flight_end {
    FLIGHT_NOT_CUT,
    FLIGHT_REFUSED,
    FLIGHT_UNWANTED,
    FLIGHT_LATE,
    FLIGHT_CLOSED,
};

struct flight {
    struct table_node node;
    struct service *service;
    const struct request *request; /* of the first waiter, which lasts as long as the flight */
    enum lane_kind lane;
    struct waiter *waiters;
    bool wants_gzip, promised;

    uint64_t launched, queued; /* when */
    struct timing timing;
    struct lookup *lookup; /* while the store is being asked */
    struct pool_task task;
    struct pool *pool; /* that the task was given to */
    enum flight_end end;
    atomic_bool cancelled;

    struct answer *answer; /* there from the start if only its gzip is missing */
    bool fetched;
    struct blob gzip;
    struct flight *next_landed;
};

/* A flight for the waiter, which is to board it and then send it off. NULL if there is no memory.
 */
struct flight *flight_create(struct service *service, const struct waiter *first,
                             struct answer *cached);
void flight_board(struct flight *flight, struct waiter *waiter);
void flight_send_off(struct flight *flight);

/* See service_sweep. */
void flight_check(struct flight *flight, uint64_t now);
void flight_cancel(struct flight *flight, enum flight_end reason);

/* Gives up the lock, then wakes the waiters of the flights that have landed. */
void flights_unlock(struct service *service);

void flight_deliver(struct service *service, struct waiter *waiter, struct answer *answer);

/* Counts it, and says why there is no answer. */
struct failure flight_explain(struct service *service, enum lane_kind lane, enum flight_end end);
