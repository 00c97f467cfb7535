/* Chunks of voxels over HTTP, with one worker and no cache of replies. The client shares its core.
 */
#include "tests/bench/bench.h"

#include "generators/base/integers.h"
#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/require.h"

#include <string.h>

enum { SEEDS = 8, SIZE = 16, DEPTH = 256, SKY = 48 };

struct trial {
    const char *yardstick;
    struct client client;
    const char *format;
    long x[SEEDS], y[SEEDS], bottom[SEEDS];
    long caves, plants; /* blocks in all the chunks */
};

static const char *after(struct reply reply, const char *text) {
    const char *found = reply.status == 200 ? strstr(reply.body, text) : NULL;
    REQUIRE(found);
    return found + strlen(text);
}

static struct reply fetch(const struct trial *trial, int seed, const char *kind) {
    const struct reply reply = client_get(
        trial->client,
        format("/v1/voxels/chunks/%ld/%ld.%s?seed=%d&size=%d&depth=%d&bottom=%ld", trial->x[seed],
               trial->y[seed], kind, seed, SIZE, DEPTH, trial->bottom[seed]));
    REQUIRE(reply.status == 200 && strstr(reply_header(reply, "Cache-Status"), "uri-miss"));
    return reply;
}

/* In forest, with most levels under the ground, where there is most to do. */
static void choose_chunk(struct trial *trial, int seed) {
    const struct reply found =
        client_get(trial->client, format("/v1/world/find.json?kind=biome:forest&seed=%d", seed));
    char *comma;
    trial->x[seed] = integer_floor_divide(strtol(after(found, "\"anchor\":["), &comma, 10), SIZE);
    trial->y[seed] = integer_floor_divide(strtol(comma + 1, NULL, 10), SIZE);
    trial->bottom[seed] = strtol(after(found, "\"elevation\":"), NULL, 10) + SKY - DEPTH;
    const struct reply chunk = fetch(trial, seed, "json");
    trial->caves += strtol(after(chunk, "\"cave_blocks\":"), NULL, 10);
    trial->plants += strtol(after(chunk, "\"plant_blocks\":"), NULL, 10);
}

static double one_chunk(void *context) {
    const struct trial *trial = context;
    const double start = bench_seconds();
    for (int seed = 0; seed < SEEDS; seed++) {
        fetch(trial, seed, trial->format);
        forget_all();
    }
    return (bench_seconds() - start) / SEEDS;
}

static double one_yardstick(void *context) {
    return bench_yardstick(((struct trial *)context)->yardstick);
}

void bench_voxels(const char *yardstick) {
    static const char *const names[] = {"voxels chunk", "voxels chunk as glb"};
    if (!bench_wants(names[0]) && !bench_wants(names[1]))
        return;
    bench_use_cores(FIRST_CORE);
    const struct server server = server_start("--workers 1 --cache-mb 0");
    struct trial trial = {yardstick, client_connect(server.port), .format = "cbor"};
    for (int seed = 0; seed < SEEDS; seed++)
        choose_chunk(&trial, seed);
    REQUIRE(trial.caves > 100L * SEEDS && trial.plants > 100L * SEEDS);
    bench_run((struct contest){names[0], "yardstick", 30, 31, one_chunk, one_yardstick, &trial});
    trial.format = "glb";
    bench_run((struct contest){names[1], "yardstick", 8, 31, one_chunk, one_yardstick, &trial});
    client_close(trial.client);
    REQUIRE(server_stop(server) == 0);
}
