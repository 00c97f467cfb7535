#include "server/http/exchange.h"

#include "server/clock.h"
#include "server/http/access_log.h"

#include <stdlib.h>
#include <string.h>

enum { STATUS_CLIENT_LEFT = 499 }; /* nginx's, which dashboards know; it is never sent */

struct exchange *exchange_create(struct http_server *server, struct MHD_Connection *connection,
                                 struct peer *peer, const char *target) {
    struct exchange *exchange = malloc(sizeof *exchange + strlen(target) + 1);
    if (!exchange)
        return NULL;
    *exchange = (struct exchange){.server = server,
                                  .connection = connection,
                                  .peer = peer,
                                  .references = 1,
                                  .start = clock_now(),
                                  .client = peer->address};
    exchange->key = target_copy_without_key(target, exchange->target);
    exchange->waiter.request = &exchange->request;
    exchange->waiter.gone = &exchange->gone;
    job_create(&exchange->job, &server->exchange_host);
    peer_begin_request(peer, exchange->start);
    return exchange;
}

void exchange_admit(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    /* Counted before the stage is read, so that a drain which sees no count has seen them all. */
    atomic_fetch_add(&server->admitted, 1);
    exchange->admitted = atomic_load(&server->stage) < SERVER_DRAINING;
    if (!exchange->admitted)
        atomic_fetch_sub(&server->admitted, 1);
}

/* 0 for one whose headers never came, of which there is nothing to tell. */
static int final_status(const struct exchange *exchange) {
    if (exchange->stage == STAGE_NEW)
        return 0;
    if (peer_was_cut(exchange->peer))
        return MHD_HTTP_REQUEST_TIMEOUT;
    return exchange->status && !atomic_load(&exchange->gone) ? exchange->status
                                                             : STATUS_CLIENT_LEFT;
}

void exchange_finish(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    const uint64_t now = clock_now();
    const int status = final_status(exchange);
    if (status)
        metrics_count_request(&server->metrics, exchange->request.route, status,
                              now - exchange->start);
    if (status && server->settings->access_log)
        access_log_write(exchange, status, now - exchange->start);
    atomic_store_explicit(&exchange->gone, true, memory_order_relaxed);
    peer_end_reply(exchange->peer, now);
    if (exchange->admitted)
        atomic_fetch_sub(&server->admitted, 1);
    exchange_release(exchange);
}

void exchange_retain(struct exchange *exchange) {
    atomic_fetch_add(&exchange->references, 1);
}

void exchange_release(struct exchange *exchange) {
    if (atomic_fetch_sub(&exchange->references, 1) > 1)
        return;
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    if (exchange->waiter.answer)
        answer_release(exchange->waiter.answer);
    job_destroy(&exchange->job);
    free(exchange);
}

/* When a connection resumes, libmicrohttpd reads before it asks for the reply, and so closes one
 * whose client has finished sending. But it first visits those that have a timeout of their own. */
static void ask_for_first_visit(struct exchange *exchange, bool first) {
    if (exchange->visited_first != first)
        MHD_set_connection_option(exchange->connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                  (unsigned)exchange->server->settings->idle_timeout + first);
    exchange->visited_first = first;
}

bool exchange_suspend(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    atomic_fetch_add(&server->suspended, 1);
    if (atomic_load(&server->stage) == SERVER_CLOSED) {
        atomic_fetch_sub(&server->suspended, 1);
        return false;
    }
    ask_for_first_visit(exchange, !exchange->status);
    MHD_suspend_connection(exchange->connection);
    peer_begin_wait(exchange->peer, &exchange->gone, exchange->speaks_1_1 && !exchange->status);
    return true;
}

void exchange_resume(struct exchange *exchange) {
    struct http_server *server = exchange->server; /* the exchange may end as soon as it resumes */
    peer_end_wait(exchange->peer);
    MHD_resume_connection(exchange->connection);
    atomic_fetch_sub(&server->suspended, 1);
}

void exchange_refuse(struct exchange *exchange, int status, const char *format, ...) {
    struct failure failure;
    va_list arguments;
    va_start(arguments, format);
    failure_set_list(&failure, FAILURE_INVALID, NULL, format, arguments);
    va_end(arguments);
    exchange->refusal = status;
    job_rethrow(&exchange->job, &failure);
}

void exchange_refuse_as_stopping(struct exchange *exchange) {
    job_fail(&exchange->job, FAILURE_UNAVAILABLE, NULL, "the server is stopping");
}

void exchange_queue(struct exchange *exchange, int status, struct MHD_Response *response) {
    if (*exchange->id && response == exchange->response)
        MHD_add_response_header(response, EXCHANGE_ID_HEADER, exchange->id);
    ask_for_first_visit(exchange, false);
    if (exchange->waiter.answer)
        peer_owe(exchange->peer, exchange->waiter.answer->budget);
    /* It is refused only if the connection is already closing. */
    const bool queued =
        MHD_queue_response(exchange->connection, (unsigned)status, response) == MHD_YES;
    exchange->stage = queued ? STAGE_ANSWERED : STAGE_BROKEN;
    exchange->status = queued ? status : 0;
}

const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_cache_level(const struct exchange *exchange) {
    static const char *const levels[] = {[PROVENANCE_HIT] = "memory",
                                         [PROVENANCE_FETCHED] = "store",
                                         [PROVENANCE_GENERATED] = "miss",
                                         [PROVENANCE_STORED] = "miss",
                                         [PROVENANCE_COLLAPSED] = "collapsed"};
    return levels[exchange->waiter.provenance];
}
