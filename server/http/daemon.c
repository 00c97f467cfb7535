#include "server/http/daemon.h"

#include "generators/base/text.h"
#include "server/http/dispatch.h"
#include "server/http/shortcut.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    /* Holds a request's line and headers. libmicrohttpd clears it for each request, so more is
       slower. */
    CONNECTION_MEMORY = 32 * 1024,
    IDLE_SECONDS = 75, /* longer than the 60 after which proxies commonly drop their own */
    SPARE_DESCRIPTORS = 64,
    /* A parsed body takes many times its size: `[0,0,0]` has a node for every two bytes. */
    BINDING_MEMORY_PER_BODY_BYTE = 32,
    LEAST_BINDING_MEMORY = 8 << 20,
};

#define NANOSECONDS UINT64_C(1000000000)

/* Runs on the first line, before libmicrohttpd splits it. We parse the query ourselves and hide it
 * from the library, which decodes it with losses, and never answers one of many arguments. */
static void *begin_exchange(void *server, const char *target, struct MHD_Connection *connection) {
    struct exchange *exchange = exchange_create(server, connection, target ? target : "");
    char *query = target ? strchr(target, '?') : NULL;
    if (query && query[1] != '\0')
        query[1] = '\0';
    return exchange;
}

static enum MHD_Result continue_exchange(void *server, struct MHD_Connection *connection,
                                         const char *path, const char *method, const char *version,
                                         const char *upload, size_t *upload_size, void **exchange) {
    (void)server, (void)connection, (void)path, (void)version;
    const size_t size = *upload_size;
    *upload_size = 0;
    return *exchange && dispatch_step(*exchange, method, upload, size) ? MHD_YES : MHD_NO;
}

static void end_exchange(void *server, struct MHD_Connection *connection, void **exchange,
                         enum MHD_RequestTerminationCode reason) {
    (void)server, (void)connection, (void)reason;
    if (*exchange)
        exchange_finish(*exchange);
    *exchange = NULL;
}

/* The descriptor, or -1 with errno set. */
static int listen_at(const struct addrinfo *address) {
    const int listener = socket(address->ai_family, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0)
        return listener;
    const int error = errno;
    close(listener);
    errno = error;
    return -1;
}

static int open_listener(struct job *job, const struct settings *settings) {
    const char *port = text_format(job, "%" PRId64, settings->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    const int status = getaddrinfo(settings->host, port, &hints, &addresses);
    if (status != 0)
        job_fail(job, FAILURE_INVALID, "host", "cannot listen on %s: %s", settings->host,
                 gai_strerror(status));
    const int listener = listen_at(addresses);
    const int error = errno;
    freeaddrinfo(addresses);
    if (listener < 0)
        job_fail(job, FAILURE_UNAVAILABLE, "port", "cannot listen on %s port %s: %s",
                 settings->host, port, strerror(error));
    return listener;
}

static const char *describe_address(struct job *job, const char *host, int listener) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char port[NI_MAXSERV] = "0";
    if (getsockname(listener, (struct sockaddr *)&address, &size) == 0)
        getnameinfo((struct sockaddr *)&address, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    return text_format(job, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

/* The usual soft limit of 1024 descriptors is below what we are asked to accept. */
static void allow_descriptors(rlim_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= count)
        return;
    limit.rlim_cur = count < limit.rlim_max ? count : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static struct MHD_Daemon *start_library(struct http_server *server, int listener) {
    const struct settings *settings = server->settings;
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, settings->max_connections, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {settings->http_threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END,
         settings->http_threads, NULL},
        {MHD_OPTION_END, 0, NULL}};
    return MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            continue_exchange, server, MHD_OPTION_URI_LOG_CALLBACK, begin_exchange,
                            server, MHD_OPTION_NOTIFY_COMPLETED, end_exchange, server,
                            MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

static void destroy_service(void *service) {
    service_destroy(service);
}

struct http_server *daemon_start(struct job *job, const struct settings *settings,
                                 const struct catalog *catalog, struct job_host *job_host) {
    struct http_server *server = JOB_NEW(job, struct http_server);
    server->settings = settings;
    server->catalog = catalog;
    server->job_host = job_host;
    server->exchange_host = (struct job_host){.memory_limit = LEAST_BINDING_MEMORY +
                                                              (size_t)settings->max_body_kb * 1024 *
                                                                  BINDING_MEMORY_PER_BODY_BYTE,
                                              .work_limit = UINT64_MAX,
                                              .kernels = job_host->kernels};
    job_host->cancelled = &server->cancelled;
    server->service =
        job_require_memory(job, service_create(job_host, (size_t)settings->cache_mb << 20));
    job_defer(job, destroy_service, server->service);
    server->shortcuts = job_require_memory(job, shortcuts_create());
    job_defer(job, shortcuts_destroy, server->shortcuts);

    allow_descriptors((rlim_t)(settings->max_connections + 2 * settings->http_threads) +
                      SPARE_DESCRIPTORS);
    const int listener = open_listener(job, settings);
    server->address = describe_address(job, settings->host, listener);
    server->daemon = start_library(server, listener);
    if (!server->daemon)
        job_fail(job, FAILURE_UNAVAILABLE, NULL, "libmicrohttpd cannot start");
    return server;
}

static void wait_for_admitted(const struct http_server *server, uint64_t seconds,
                              bool (*interrupted)(void)) {
    const uint64_t deadline = exchange_clock() + seconds * NANOSECONDS;
    while (atomic_load(&server->admitted) > 0 && exchange_clock() < deadline)
        if (interrupted())
            return;
}

static bool has_work(const struct http_server *server) {
    const struct pool_load load = pool_load(server->job_host->pool);
    return atomic_load(&server->suspended) > 0 || load.queued > 0 || load.running > 0;
}

/* libmicrohttpd's own ways to stop abort the process while a connection is suspended. */
void daemon_stop(struct http_server *server, bool (*interrupted)(void)) {
    atomic_store(&server->draining, true);
    wait_for_admitted(server, (uint64_t)server->settings->grace, interrupted);

    atomic_store(&server->cancelled, true);
    while (has_work(server))
        interrupted();
    wait_for_admitted(server, 1, interrupted); /* for the last refusals to be sent */
    MHD_stop_daemon(server->daemon);
    while (has_work(server)) /* a stream may have queued more, which fails at once */
        interrupted();
}
