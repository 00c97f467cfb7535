#include "server/http/daemon.h"

#include "server/clock.h"
#include "server/http/dispatch.h"
#include "server/http/listener.h"
#include "server/http/shortcut.h"
#include "server/keys.h"
#include "server/limiter.h"
#include "server/machine.h"
#include "server/runtime.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    /* A connection's memory holds a request's line and headers, and then the reply's headers.
       libmicrohttpd clears it for each request, so more is slower. */
    HEADER_MEMORY = 20 * 1024,
    SURPLUS_CONNECTIONS = 256, /* accepted past the limit, only to be told so */
    SPARE_DESCRIPTORS = 64,
    WAITING_LOOKUPS = 256,
    WAITING_COMPRESSIONS = 256,
};

/* ---- libmicrohttpd's calls */

static void notice_connection(void *server, struct MHD_Connection *connection, void **peer,
                              enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        const int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        const struct sockaddr *address =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
        *peer = peer_create(((struct http_server *)server)->watch, socket, address);
    } else if (*peer) {
        peer_destroy(*peer);
    }
}

/* Runs on the first line, before libmicrohttpd splits it. We parse the query ourselves and hide it
 * from the library, which decodes it with losses, and never answers one of many arguments. */
static void *begin_exchange(void *server, const char *target, struct MHD_Connection *connection) {
    struct peer *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct exchange *exchange =
        peer ? exchange_create(server, connection, peer, target ? target : "") : NULL;
    char *query = target ? strchr(target, '?') : NULL;
    if (query && query[1] != '\0')
        query[1] = '\0';
    return exchange;
}

static enum MHD_Result continue_exchange(void *server, struct MHD_Connection *connection,
                                         const char *path, const char *method, const char *version,
                                         const char *upload, size_t *upload_size, void **exchange) {
    (void)server, (void)connection, (void)path;
    const size_t size = *upload_size;
    *upload_size = 0;
    return *exchange && dispatch_step(*exchange, method, version, upload, size) ? MHD_YES : MHD_NO;
}

static void end_exchange(void *server, struct MHD_Connection *connection, void **exchange,
                         enum MHD_RequestTerminationCode reason) {
    (void)server, (void)connection, (void)reason;
    if (*exchange)
        exchange_finish(*exchange);
    *exchange = NULL;
}

/* ---- Starting */

static struct MHD_Daemon *start_library(struct http_server *server, int listener,
                                        size_t connections) {
    const struct settings *settings = server->settings;
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, (intptr_t)connections + SURPLUS_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, HEADER_MEMORY + settings->max_url_kb * 1024, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, settings->idle_timeout, NULL},
        {settings->http_threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END,
         settings->http_threads, NULL},
        {MHD_OPTION_END, 0, NULL}};
    return MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            continue_exchange, server, MHD_OPTION_URI_LOG_CALLBACK, begin_exchange,
                            server, MHD_OPTION_NOTIFY_COMPLETED, end_exchange, server,
                            MHD_OPTION_NOTIFY_CONNECTION, notice_connection, server,
                            MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

/* Out of descriptors, the server could neither refuse a client nor reach its store. */
static size_t affordable_connections(struct job *job, const struct settings *settings) {
    const size_t wanted = (size_t)settings->max_connections;
    const size_t spare =
        SURPLUS_CONNECTIONS + SPARE_DESCRIPTORS + 2 * (size_t)settings->http_threads;
    const size_t allowed = machine_allow_descriptors(wanted + spare);
    if (allowed >= wanted + spare)
        return wanted;
    if (allowed <= spare)
        job_fail(job, FAILURE_UNAVAILABLE, NULL,
                 "the limit of %zu open files (ulimit -n) is too low: it must be above %zu",
                 allowed, spare);
    fprintf(stderr,
            "worldseed: the limit of %zu open files (ulimit -n) allows only %zu connections\n",
            allowed, allowed - spare);
    return allowed - spare;
}

static void start_service(struct job *job, struct http_server *server,
                          const struct job_host *host) {
    const struct settings *settings = server->settings;
    struct service_plan plan = {.host = host,
                                .cache_limit = (size_t)settings->cache_mb << 20,
                                .time_limit = clock_from_seconds(settings->max_seconds),
                                .store = store_open(job, settings),
                                .store_time_limit =
                                    (uint64_t)settings->cache_timeout_ms * CLOCK_MILLISECOND};
    if (plan.store)
        plan.readers = runtime_create_pool(job, STORE_READERS, WAITING_LOOKUPS, POOL_FOREGROUND);
    plan.compressors = runtime_create_pool(job, (size_t)settings->http_threads,
                                           WAITING_COMPRESSIONS, POOL_FOREGROUND);
    lanes_create(job, settings, plan.lanes);
    server->memos = host->memos;
    server->store = plan.store;
    server->service = service_create(job, &plan);
}

static void prepare_binding(struct job *job, struct http_server *server,
                            const struct job_host *host) {
    const struct settings *settings = server->settings;
    server->bodies = budget_create(job, (size_t)settings->bodies_mb << 20);
    server->exchange_host = (struct job_host){.memory_limit = settings_binding_memory(settings),
                                              .work_limit = UINT64_MAX,
                                              .nesting_limit = host->nesting_limit,
                                              .kernels = host->kernels,
                                              .lender = &server->bodies->lender};
    server->binders = runtime_create_pool(job, (size_t)settings->http_threads, 0, POOL_FOREGROUND);
}

static void prepare_guard(struct job *job, struct http_server *server) {
    const struct settings *settings = server->settings;
    if (settings->api_keys)
        server->keys = keys_read(job, settings->api_keys);
    if (settings->rate_limit > 0)
        server->limiter = limiter_create(job, settings->rate_limit, (uint64_t)settings->rate_burst);
    if (getentropy(&server->salt, sizeof server->salt) != 0 ||
        getentropy(&server->secret_salt, sizeof server->secret_salt) != 0)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "the system gives no random bytes");
}

struct http_server *daemon_start(struct job *job, const struct settings *settings,
                                 const struct catalog *catalog, const struct job_host *host) {
    struct http_server *server = JOB_NEW(job, struct http_server);
    server->settings = settings;
    server->catalog = catalog;
    prepare_guard(job, server);
    const size_t connections = affordable_connections(job, settings);
    const struct listener listener = listener_open(job, settings);
    server->address = listener.address;

    prepare_binding(job, server, host);
    start_service(job, server, host);
    server->shortcuts = job_require_memory(job, shortcuts_create());
    job_defer(job, shortcuts_destroy, server->shortcuts);
    server->watch = watch_start(job, settings, connections, server->service);
    server->daemon = start_library(server, listener.socket, connections);
    if (!server->daemon)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "libmicrohttpd cannot start");
    return server;
}

/* ---- Stopping */

static void pause_briefly(void) {
    enum { PAUSE_MILLISECONDS = 5 };
    poll(NULL, 0, PAUSE_MILLISECONDS);
}

static bool owes_replies_before(const struct http_server *server, uint64_t deadline) {
    return atomic_load(&server->admitted) > 0 && clock_now() < deadline;
}

/* libmicrohttpd's own ways to stop abort the process while a connection is suspended. */
void daemon_stop(struct http_server *server, bool (*interrupted)(void)) {
    const struct settings *settings = server->settings;
    const uint64_t start = clock_now();
    atomic_store(&server->stage, SERVER_UNREADY);
    while (clock_now() < start + clock_from_seconds(settings->stop_delay) && !interrupted())
        pause_briefly();

    atomic_store(&server->stage, SERVER_DRAINING);
    const uint64_t end_of_grace = start + (uint64_t)settings->grace * CLOCK_SECOND;
    while (owes_replies_before(server, end_of_grace) && !interrupted())
        pause_briefly();

    atomic_store(&server->stage, SERVER_CLOSED);
    service_close(server->service);
    while (atomic_load(&server->suspended) > 0 || !service_is_idle(server->service))
        pause_briefly();

    /* Even when interrupted: those whose work was just cut are still to be told so. */
    const uint64_t end_of_refusals = clock_now() + CLOCK_SECOND;
    while (owes_replies_before(server, end_of_refusals))
        pause_briefly();
    MHD_stop_daemon(server->daemon);
}
