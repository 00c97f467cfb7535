/* The real server over loopback, beside the yardstick and nginx. Every load is bounded. */
#include "tests/bench/bench.h"

#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/require.h"

#include <netinet/in.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    CLIENTS = 6,
    REQUESTS_A_ROUND = 4000,
    TILES_A_ROUND = 20,
    TILES_A_LOAD = 120,
    STREAMED_TILES = 8000,
    CACHE_MB = 256
};

#define TILE "/v1/terrain/tiles/14/8192/8192.png?seed=42"
#define WORLD_TILE "/v1/world/tiles/14/8192/8192.png?seed=42"
#define CHUNK "/v1/terrain/chunks/-3/7.json?seed=42"

static void fetch_new_tile(struct client client) {
    static atomic_int fetched;
    const int index = atomic_fetch_add(&fetched, 1);
    const struct reply reply = client_get(client, format("/v1/terrain/tiles/14/%d/%d.png?seed=42",
                                                         8192 + index % 64, 8192 + index / 64));
    REQUIRE(reply.status == 200 && strstr(reply_header(reply, "Cache-Status"), "uri-miss"));
}

struct uncached {
    const char *yardstick;
    struct client client;
};

static double one_tile(void *context) {
    const double start = bench_seconds();
    for (int i = 0; i < TILES_A_ROUND; i++)
        fetch_new_tile(((struct uncached *)context)->client);
    const double seconds = bench_seconds() - start;
    forget_all();
    return seconds / TILES_A_ROUND;
}

static double one_yardstick(void *context) {
    return bench_yardstick(((struct uncached *)context)->yardstick);
}

/* The client shares the server's one core. */
static void bench_uncached(const char *yardstick) {
    bench_use_cores(FIRST_CORE);
    const struct server server = server_start("--workers 1");
    struct uncached work = {yardstick, client_connect(server.port)};
    bench_run((struct contest){"uncached tile over HTTP", "yardstick", 10, 31, one_tile,
                               one_yardstick, &work});
    client_close(work.client);
    REQUIRE(server_stop(server) == 0);
}

struct load {
    int port;
    atomic_int tiles_left;
};

static void *fetch_tiles(void *context) {
    struct load *load = context;
    const struct client client = client_connect(load->port);
    while (atomic_fetch_sub(&load->tiles_left, 1) > 0) {
        fetch_new_tile(client);
        forget_all();
    }
    client_close(client);
    return NULL;
}

static double seconds_a_tile(struct server server, int tiles) {
    struct load load = {server.port, tiles};
    pthread_t clients[CLIENTS];
    const double start = bench_seconds();
    for (int i = 0; i < CLIENTS; i++)
        REQUIRE(pthread_create(&clients[i], NULL, fetch_tiles, &load) == 0);
    for (int i = 0; i < CLIENTS; i++)
        pthread_join(clients[i], NULL);
    return (bench_seconds() - start) / tiles;
}

static double one_worker(void *servers) {
    return seconds_a_tile(((struct server *)servers)[0], TILES_A_LOAD);
}

static double two_workers(void *servers) {
    return seconds_a_tile(((struct server *)servers)[1], TILES_A_LOAD);
}

static void bench_workers(void) {
    bench_use_cores(BOTH_CORES);
    struct server servers[2];
    servers[0] = server_start("--workers 1");
    servers[1] = server_start("--workers 2");
    bench_run((struct contest){"uncached tiles, two workers", "one worker", 1.7, 41, two_workers,
                               one_worker, servers});
    REQUIRE(server_stop(servers[0]) == 0 && server_stop(servers[1]) == 0);
}

int bench_free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(probe >= 0 && bind(probe, (struct sockaddr *)&address, size) == 0);
    REQUIRE(getsockname(probe, (struct sockaddr *)&address, &size) == 0);
    close(probe);
    return ntohs(address.sin_port);
}

/* Debian's defaults for static files, in one process, with no log and no end to keep-alive. */
static struct server start_nginx(const char *folder) {
    const int port = bench_free_port();
    const char *configuration = format(
        "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}\n"
        "http { sendfile on; tcp_nopush on; access_log off; keepalive_requests 1000000000;\n"
        "  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;\n"
        "  scgi_temp_path t; server { listen 127.0.0.1:%d; root .; } }\n",
        port);
    write_file(format("%s/nginx.conf", folder), configuration, strlen(configuration));
    struct server nginx = process_start(
        format("PATH=$PATH:/usr/sbin exec nginx -e stderr -p %s/ -c nginx.conf", folder));
    char line[512] = "";
    while (!strstr(line, "getrlimit")) /* its last words before it serves */
        REQUIRE(fgets(line, sizeof line, nginx.errors));
    nginx.port = port;
    return nginx;
}

struct cached {
    struct server ours, nginx;
    const char *target;
};

static double our_cached(void *context) {
    const struct cached *work = context;
    return bench_seconds_a_request(work->ours.port, work->target, REQUESTS_A_ROUND);
}

static double nginx_cached(void *context) {
    const struct cached *work = context;
    return bench_seconds_a_request(work->nginx.port, work->target, REQUESTS_A_ROUND);
}

static void bench_cached_reply(struct cached *work, const char *name, const char *target) {
    const struct reply reply = client_request(work->ours.port, "GET", target, "", NULL);
    REQUIRE(reply.status == 200);
    write_file(format("%s%.*s", temporary_folder(), (int)strcspn(target, "?"), target), reply.body,
               reply.size);
    work->target = target;
    bench_run((struct contest){format("%s over HTTP, %zu KB", name, reply.size / 1000), "nginx", 1,
                               41, our_cached, nginx_cached, work});
}

/* The servers take turns on one core, and the client has the other. */
static void bench_cached(void) {
    bench_use_cores(FIRST_CORE);
    struct cached work;
    work.ours = server_start("--workers 1");
    work.nginx = start_nginx(temporary_folder());
    bench_use_cores(SECOND_CORE);
    bench_cached_reply(&work, "cached tile", TILE);
    bench_cached_reply(&work, "cached chunk", CHUNK);
    bench_cached_reply(&work, "cached world tile", WORLD_TILE);
    REQUIRE(server_stop(work.ours) == 0);
    work.nginx.errors = freopen("/dev/null", "r", work.nginx.errors);
    server_stop(work.nginx);
}

/* Enough tiles to fill the cache about twice. Terrain keeps no memos, so they add nothing. */
static void bench_memory(void) {
    if (!bench_wants("resident memory"))
        return;
    bench_use_cores(BOTH_CORES);
    const struct server server = server_start(format("--cache-mb %d", CACHE_MB));
    bench_report_bound("resident memory, idle", server_memory(server, "VmRSS"), "MB", 20);
    seconds_a_tile(server, STREAMED_TILES);
    bench_report_bound("resident memory, peak of streaming", server_memory(server, "VmHWM"), "MB",
                       CACHE_MB + 64);
    REQUIRE(server_stop(server) == 0);
}

void bench_server(const char *yardstick) {
    bench_uncached(yardstick);
    bench_cached();
    bench_workers();
    bench_memory();
}
