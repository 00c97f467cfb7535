/* An exchange: one HTTP request, from its first line until its reply is sent and no job refers to
 * it. All of it runs on the connection's thread, but for exchange_resume and exchange_release. */
#pragma once

#include "server/http/target.h"
#include "server/http/watch.h"
#include "server/metrics.h"

#include <microhttpd.h>

#define EXCHANGE_ID_HEADER "X-Request-Id"

/* The steps of stopping. */
enum server_stage {
    SERVER_READY,
    SERVER_UNREADY,  /* /readyz fails, and each reply closes its connection */
    SERVER_DRAINING, /* no new request is admitted */
    SERVER_CLOSED,   /* jobs fail, and no connection is suspended any more */
};

/* What all exchanges share. */
struct http_server {
    const struct settings *settings;
    const struct catalog *catalog;
    struct memo_store *memos;
    struct store *store; /* or NULL */
    struct service *service;
    struct job_host exchange_host; /* for binding and for small replies */
    struct budget *bodies;         /* its lender */
    struct pool *binders;          /* for large bodies */
    struct shortcuts *shortcuts;
    struct watch *watch;
    _Atomic(const struct keys *) keys; /* or NULL; old ones are never freed */
    struct limiter *limiter;           /* or NULL */
    struct metrics metrics;
    const char *address; /* host:port, as in a URL */
    struct MHD_Daemon *daemon;

    uint64_t salt, secret_salt; /* random for each process; ids give the first away */
    _Atomic uint64_t last_id;
    _Atomic enum server_stage stage;
    atomic_size_t admitted; /* exchanges under way that began before the drain */
    atomic_size_t suspended;
};

enum exchange_stage {
    STAGE_NEW,
    STAGE_RECEIVING,
    STAGE_BINDING, /* on another thread */
    STAGE_WAITING,
    STAGE_ANSWERED,
    STAGE_BROKEN
};

struct exchange {
    struct http_server *server;
    struct MHD_Connection *connection;
    struct peer *peer;
    atomic_size_t references;
    enum exchange_stage stage;
    bool admitted;
    bool visited_first; /* by libmicrohttpd, when it resumes */
    atomic_bool gone;   /* its client has left, or has had its reply */
    uint64_t start;     /* in nanoseconds */
    struct job job;

    char method[16];
    bool speaks_1_1;
    char id[65];           /* empty unless a log or a proxy has a use for it */
    struct address client; /* the peer, or whom a trusted one speaks for */
    struct target_key key; /* from the query; decoded once it has been checked */
    size_t key_line;       /* where the file has the key that let it in, or 0 */
    bool unchecked;        /* it went round the guards, and so may cost no memory */

    struct buffer *body;      /* NULL if there is none */
    size_t uploaded;          /* bytes so far, kept or not */
    struct pool_task *errand; /* for a binder, about to be handed over */
    struct request request;
    struct waiter waiter;

    int refusal; /* the status for the waiter's failure, which is sent once any upload has ended */
    size_t retry_after;
    struct MHD_Response *response; /* ours to destroy; the connection has its own reference */
    int status;                    /* once it is answered */
    bool cacheable;                /* the reply is an answer, or a 304 for one */
    char target[];                 /* the path and the query, without the key */
};

/* NULL if there is no memory. */
struct exchange *exchange_create(struct http_server *server, struct MHD_Connection *connection,
                                 struct peer *peer, const char *target);

/* Call it once the headers are in: from then on, a stop waits for the exchange. */
void exchange_admit(struct exchange *exchange);

/* Counts and logs the exchange, and gives up the connection's reference. */
void exchange_finish(struct exchange *exchange);

void exchange_retain(struct exchange *exchange);
void exchange_release(struct exchange *exchange);

/* False once the server is stopping, which it cannot do while a connection is suspended. After
 * true, exactly one exchange_resume must follow. */
bool exchange_suspend(struct exchange *exchange);
void exchange_resume(struct exchange *exchange);

/* Fails its job, with a status that no kind of failure has. */
PRINTF_LIKE(3, 4)
_Noreturn void exchange_refuse(struct exchange *exchange, int status, const char *format, ...);
_Noreturn void exchange_refuse_as_stopping(struct exchange *exchange);

void exchange_queue(struct exchange *exchange, int status, struct MHD_Response *response);

/* A request header, or NULL. */
const char *exchange_header(const struct exchange *exchange, const char *name);

/* Where a cacheable reply came from: memory, store, collapsed or miss. */
const char *exchange_cache_level(const struct exchange *exchange);

/* Whether the connection is to be closed after the reply. */
static inline bool exchange_is_last(const struct exchange *exchange) {
    return atomic_load(&exchange->server->stage) != SERVER_READY ||
           atomic_load(&exchange->peer->surplus);
}

/* Whether the reply is TileJSON whose tiles need the key that the query had. */
static inline bool exchange_passes_key_on(const struct exchange *exchange) {
    return exchange->server->keys && exchange->key.text &&
           exchange->request.route->kind == ROUTE_TILEJSON;
}
