/* The world over HTTP, with one worker and no cache of replies. The client shares its core. */
#include "tests/bench/bench.h"

#include "generators/base/integers.h"
#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/require.h"

#include <inttypes.h>
#include <string.h>

enum {
    SEEDS = 8,
    SEEDS_A_ROUND = 4,
    MANY_SEEDS = 1000,
    MEMO_MB = 128,
    SCRATCH_MB = 96,
    CHUNK_ZOOM = -1
};

#define FAR_AWAY ((INT64_C(1) << 40) - (1 << 24))

/* On a river, where there is most to do, for each seed. */
struct places {
    int64_t x[SEEDS], y[SEEDS];
};

struct trial {
    const char *yardstick;
    struct client client;
    struct places near, far;
    int zoom;
    const char *format; /* NULL for png tiles and json chunks */
    int next_seed;
};

static struct places find_rivers(struct client client, int64_t around) {
    struct places places;
    for (int seed = 0; seed < SEEDS; seed++) {
        const struct reply reply = client_get(
            client, format("/v1/world/find.json?kind=river&seed=%d&x=%" PRId64 "&y=%" PRId64, seed,
                           around, -around));
        const char *anchor = reply.status == 200 ? strstr(reply.body, "\"anchor\":[") : NULL;
        REQUIRE(anchor);
        places.x[seed] = strtoll(strchr(anchor, '[') + 1, NULL, 10);
        places.y[seed] = strtoll(strchr(anchor, ',') + 1, NULL, 10);
    }
    return places;
}

static void fetch(struct client client, int seed, int zoom, const char *own, int64_t x, int64_t y) {
    const int64_t span = zoom == CHUNK_ZOOM ? 64 : INT64_C(1) << (25 - zoom);
    const int64_t shift = zoom == CHUNK_ZOOM ? 0 : 1 << 24;
    const char *place = format("%" PRId64 "/%" PRId64, integer_floor_divide(x + shift, span),
                               integer_floor_divide(y + shift, span));
    const struct reply reply = client_get(
        client, zoom == CHUNK_ZOOM ? format("/v1/world/chunks/%s.%s?layers=elevation,biome&seed=%d",
                                            place, own ? own : "json", seed)
                                   : format("/v1/world/tiles/%d/%s.%s?seed=%d", zoom, place,
                                            own ? own : "png", seed));
    REQUIRE(reply.status == 200 && strstr(reply_header(reply, "Cache-Status"), "uri-miss"));
    forget_all();
}

/* The first pass solves whatever is not solved. */
static double seconds_a_reply(const struct trial *trial, const struct places *places) {
    double start = 0;
    for (int i = 0; i < 2 * SEEDS; i++) {
        start = i == SEEDS ? bench_seconds() : start;
        fetch(trial->client, i % SEEDS, trial->zoom, trial->format, places->x[i % SEEDS],
              places->y[i % SEEDS]);
    }
    return (bench_seconds() - start) / SEEDS;
}

static double near_origin(void *context) {
    return seconds_a_reply(context, &((struct trial *)context)->near);
}

static double far_away(void *context) {
    return seconds_a_reply(context, &((struct trial *)context)->far);
}

static double first_tile(void *context) {
    struct trial *trial = context;
    const double start = bench_seconds();
    for (int i = 0; i < SEEDS_A_ROUND; i++)
        fetch(trial->client, trial->next_seed++, trial->zoom, NULL, 0, 0);
    return (bench_seconds() - start) / SEEDS_A_ROUND;
}

static double one_yardstick(void *context) {
    return bench_yardstick(((struct trial *)context)->yardstick);
}

static void bench_solved(struct trial *trial) {
    static const int zooms[] = {0, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 17, 19};
    char name[64];
    for (size_t i = 0; i < COUNT_OF(zooms); i++) {
        snprintf(name, sizeof name, "world tile, zoom %d", trial->zoom = zooms[i]);
        bench_run((struct contest){name, "yardstick", 4, 11, near_origin, one_yardstick, trial});
    }
    trial->zoom = CHUNK_ZOOM;
    bench_run(
        (struct contest){"world chunk", "yardstick", 30, 31, near_origin, one_yardstick, trial});
    /* The land differs, and with it the work, by a few percent either way. */
    bench_run((struct contest){"world chunk at 2^40", "at the origin", 0.9, 31, far_away,
                               near_origin, trial});
    trial->zoom = 14;
    bench_run((struct contest){"world tile at 2^40", "at the origin", 0.9, 31, far_away,
                               near_origin, trial});
}

static void bench_formats(struct trial trial) {
    static const struct {
        const char *name, *format;
        int zoom;
        double target;
    } rows[] = {{"world format: mvt, zoom 8", "mvt", 8, 2.5},
                {"world format: mvt, zoom 14", "mvt", 14, 60},
                {"world format: glb chunk", "glb", CHUNK_ZOOM, 15},
                {"world format: svg chunk", "svg", CHUNK_ZOOM, 15},
                {"world format: tmj chunk", "tmj", CHUNK_ZOOM, 20}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        trial.zoom = rows[i].zoom;
        trial.format = rows[i].format;
        bench_run((struct contest){rows[i].name, "yardstick", rows[i].target, 11, near_origin,
                                   one_yardstick, &trial});
    }
}

static void bench_unsolved(struct trial *trial) {
    static const int zooms[] = {5, 6, 7, 8, 10, 14};
    char name[64];
    for (size_t i = 0; i < COUNT_OF(zooms); i++) {
        snprintf(name, sizeof name, "world, first tile, zoom %d", trial->zoom = zooms[i]);
        bench_run((struct contest){name, "yardstick", 0.25, 11, first_tile, one_yardstick, trial});
    }
}

static double stored_megabytes(struct client client) {
    const char *line = strstr(client_get(client, "/metrics").body, "\nworldseed_memo_bytes ");
    REQUIRE(line);
    return strtod(strchr(line, ' '), NULL) / (1 << 20);
}

/* Beside the store, the process holds the scratch of the one continent being solved. */
static void bench_many_seeds(void) {
    const char *name = "world, memory over 1000 seeds";
    if (!bench_wants(name))
        return;
    const struct server server =
        server_start(format("--workers 1 --cache-mb 0 --memo-mb %d", MEMO_MB));
    const struct client client = client_connect(server.port);
    double most = 0;
    for (int seed = 0; seed < MANY_SEEDS; seed++) {
        const double stored = stored_megabytes(client);
        most = stored > most ? stored : most;
        fetch(client, seed, CHUNK_ZOOM, NULL, 0, 0);
    }
    bench_report_bound("world, memo store over 1000 seeds", most, "MB", MEMO_MB);
    bench_report_bound(name, server_memory(server, "VmHWM"), "MB", MEMO_MB + SCRATCH_MB);
    client_close(client);
    REQUIRE(server_stop(server) == 0);
}

void bench_world(const char *yardstick) {
    bench_use_cores(FIRST_CORE);
    const struct server server = server_start("--workers 1 --cache-mb 0");
    struct trial trial = {yardstick, client_connect(server.port), .next_seed = SEEDS};
    trial.near = find_rivers(trial.client, 0);
    trial.far = find_rivers(trial.client, FAR_AWAY);
    bench_solved(&trial);
    bench_formats(trial);
    bench_unsolved(&trial);
    client_close(trial.client);
    REQUIRE(server_stop(server) == 0);
    bench_many_seeds();
}
