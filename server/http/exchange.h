/* An exchange: one HTTP request, from its first line until its reply is sent and no job refers to
 * it. All of it runs on the connection's thread, but for exchange_resume and exchange_release. */
#pragma once

#include "server/metrics.h"
#include "server/settings.h"

#include <microhttpd.h>

/* What all exchanges share. */
struct http_server {
    const struct settings *settings;
    const struct catalog *catalog;
    const struct job_host *job_host;
    struct job_host exchange_host; /* for binding and for small replies */
    struct service *service;
    struct shortcuts *shortcuts;
    struct metrics metrics;
    const char *address; /* host:port, as in a URL */
    struct MHD_Daemon *daemon;

    atomic_bool draining;   /* no new request is admitted */
    atomic_bool cancelled;  /* jobs fail, and no connection is suspended any more */
    atomic_size_t admitted; /* exchanges under way that began before the drain */
    atomic_size_t suspended;
};

enum exchange_stage { STAGE_NEW, STAGE_RECEIVING, STAGE_WAITING, STAGE_ANSWERED, STAGE_BROKEN };

struct exchange {
    struct http_server *server;
    struct MHD_Connection *connection;
    atomic_size_t references;
    enum exchange_stage stage;
    bool admitted;
    uint64_t start; /* in nanoseconds */
    struct job job;

    char method[16];
    struct buffer *body; /* NULL if there is none */
    size_t uploaded;     /* bytes so far, kept or not */
    int refusal;         /* the status of an upload that is being discarded */
    struct request request;
    struct waiter waiter;

    struct MHD_Response *response; /* ours to destroy; the connection has its own reference */
    int status;                    /* once it is answered */
    const char *cache_status;
    char target[]; /* the path and the query, as they were sent */
};

/* NULL if there is no memory. */
struct exchange *exchange_create(struct http_server *server, struct MHD_Connection *connection,
                                 const char *target);

/* Call it once the headers are in: from then on, a stop waits for the exchange. */
void exchange_admit(struct exchange *exchange);

/* Call it when more of a body is awaited. */
void exchange_notice_hang_up(const struct exchange *exchange);

/* Counts and logs the exchange, and gives up the connection's reference. */
void exchange_finish(struct exchange *exchange);

void exchange_retain(struct exchange *exchange);
void exchange_release(struct exchange *exchange);

/* False once the server is stopping, which it cannot do while a connection is suspended. After
 * true, exactly one exchange_resume must follow. */
bool exchange_suspend(struct exchange *exchange);
void exchange_resume(struct exchange *exchange);

void exchange_queue(struct exchange *exchange, int status, struct MHD_Response *response);

/* A request header, or NULL. */
const char *exchange_header(const struct exchange *exchange, const char *name);

/* Nanoseconds on a clock that never steps. */
uint64_t exchange_clock(void);
