#include "server/http/exchange.h"

#include "server/http/access_log.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

uint64_t exchange_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

struct exchange *exchange_create(struct http_server *server, struct MHD_Connection *connection,
                                 const char *target) {
    const size_t size = strlen(target) + 1;
    struct exchange *exchange = malloc(sizeof *exchange + size);
    if (!exchange)
        return NULL;
    *exchange = (struct exchange){
        .server = server, .connection = connection, .references = 1, .start = exchange_clock()};
    memcpy(exchange->target, target, size);
    exchange->waiter.request = &exchange->request;
    job_create(&exchange->job, &server->exchange_host);
    return exchange;
}

void exchange_admit(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    /* Counted before the flag is read, so that a drain which sees no count has seen them all. */
    atomic_fetch_add(&server->admitted, 1);
    exchange->admitted = !atomic_load(&server->draining);
    if (!exchange->admitted)
        atomic_fetch_sub(&server->admitted, 1);
}

/* libmicrohttpd misses a hang-up that arrives with the last bytes, and would wait for the rest
 * until its timeout. Shutting our side loses no data, and tells it again. */
void exchange_notice_hang_up(const struct exchange *exchange) {
#ifdef POLLRDHUP
    const int socket =
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
            ->connect_fd;
    if (poll(&(struct pollfd){.fd = socket, .events = POLLRDHUP}, 1, 0) > 0)
        shutdown(socket, SHUT_RD);
#else
    (void)exchange;
#endif
}

void exchange_finish(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    if (exchange->status) {
        const uint64_t nanoseconds = exchange_clock() - exchange->start;
        metrics_count_request(&server->metrics, exchange->status, nanoseconds);
        if (server->settings->access_log)
            access_log_write(exchange, nanoseconds);
    }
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

bool exchange_suspend(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    atomic_fetch_add(&server->suspended, 1);
    if (atomic_load(&server->cancelled)) {
        atomic_fetch_sub(&server->suspended, 1);
        return false;
    }
    MHD_suspend_connection(exchange->connection);
    return true;
}

void exchange_resume(struct exchange *exchange) {
    struct http_server *server = exchange->server; /* the exchange may end as soon as it resumes */
    MHD_resume_connection(exchange->connection);
    atomic_fetch_sub(&server->suspended, 1);
}

void exchange_queue(struct exchange *exchange, int status, struct MHD_Response *response) {
    /* It is refused only if the connection is already closing. */
    const bool queued =
        MHD_queue_response(exchange->connection, (unsigned)status, response) == MHD_YES;
    exchange->stage = queued ? STAGE_ANSWERED : STAGE_BROKEN;
    exchange->status = queued ? status : 0;
}

const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}
