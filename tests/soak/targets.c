#include "tests/soak/targets.h"

#include "tests/support/process.h"
#include "tests/support/require.h"

#include <libdeflate.h>
#include <string.h>

enum { ALL_SHARES = 1000, ROW = 24 };

/* There are `least` targets of a kind, and `per_mb` more for each megabyte of cache. */
static const struct {
    const char *name;
    unsigned share;
    size_t least, per_mb;
} kinds[KIND_COUNT] = {
    [KIND_HOT_TILE] = {"hot tiles", 400, 16, 0},
    [KIND_WORLD_TILE] = {"cold tiles, world", 150, 0, 16},
    [KIND_TERRAIN_TILE] = {"cold tiles, terrain", 100, 0, 12},
    [KIND_WORLD_CHUNK] = {"chunks, world", 100, 0, 12},
    [KIND_TERRAIN_CHUNK] = {"chunks, terrain", 100, 0, 12},
    [KIND_GZIP] = {"gzipped chunks", 80, 0, 12},
    [KIND_POST] = {"POSTs", 50, 0, 6},
    [KIND_STREAM] = {"streams of 25", 10, 4, 1},
    [KIND_HEAVY] = {"heavy windows", 10, 24, 0},
};

const char *kind_name(enum kind kind) {
    return kinds[kind].name;
}

/* Gzipped chunks and streams overlap the plain chunks, so that they meet in jobs and the cache. */
static const char *path_of(enum kind kind, int index) {
    const int x = index % ROW, y = index / ROW;
    switch (kind) {
    case KIND_HOT_TILE:
        return format("/v1/world/tiles/11/%d/%d.png?seed=42", 1022 + index % 4, 1022 + index / 4);
    case KIND_WORLD_TILE:
        return format("/v1/world/tiles/13/%d/%d.png?seed=42", 4084 + x, 4084 + y);
    case KIND_TERRAIN_TILE:
        return format("/v1/terrain/tiles/14/%d/%d.png?seed=42", 8192 + x, 8192 + y);
    case KIND_WORLD_CHUNK:
        return format("/v1/world/chunks/%d/%d.json?seed=42", x, y);
    case KIND_TERRAIN_CHUNK:
        return format("/v1/terrain/chunks/%d/%d.cbor?seed=42", x, y);
    case KIND_GZIP:
        return format("/v1/world/chunks/%d/%d.json?seed=42", x - ROW / 2, y);
    case KIND_POST:
        return "/v1/terrain.png";
    case KIND_STREAM:
        return format("/v1/world/chunks.ndjson?seed=42&rings=2&cx=%d&cy=%d", index % 6 * 4,
                      index / 6 * 4);
    default:
        return format("/v1/%s?seed=42&width=768&height=768&step=4&x=%d",
                      index % 2 ? "world.png" : "terrain.r16", index * 1024);
    }
}

static struct target target_of(enum kind kind, int index) {
    struct target target = {kind, "GET", path_of(kind, index), .headers = ""};
    if (kind == KIND_GZIP)
        target.headers = "Accept-Encoding: gzip\r\n";
    if (kind == KIND_POST) {
        target.method = "POST";
        target.body = format("{\"seed\": %d, \"preset\": \"islands\", \"step\": 8}", index);
    }
    return target;
}

static void require_gzip_of(struct reply packed, struct reply plain) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    char *bytes = malloc(plain.size);
    REQUIRE(inflater && bytes);
    REQUIRE(libdeflate_gzip_decompress(inflater, packed.body, packed.size, bytes, plain.size,
                                       NULL) == LIBDEFLATE_SUCCESS);
    REQUIRE(memcmp(bytes, plain.body, plain.size) == 0);
    free(bytes);
    libdeflate_free_decompressor(inflater);
}

static void learn(struct client client, struct target *target) {
    client_send(client, target->method, target->path, "", target->body);
    target->plain = client_receive(client, false);
    if (target->plain.status != 200)
        fprintf(stderr, "%s: %d %s\n", target->path, target->plain.status, target->plain.body);
    REQUIRE(target->plain.status == 200);
    if (target->kind != KIND_GZIP)
        return;
    client_send(client, target->method, target->path, target->headers, target->body);
    target->gzipped = client_receive(client, false);
    require_gzip_of(target->gzipped, target->plain);
}

struct targets targets_learn(int cache_mb) {
    const struct server server = server_start("--cache-mb 0");
    const struct client client = client_connect(server.port);
    struct targets targets = {0};
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        const size_t count = kinds[kind].least + kinds[kind].per_mb * (size_t)cache_mb;
        struct target *all = remember(calloc(count, sizeof *all));
        for (size_t i = 0; i < count; i++) {
            all[i] = target_of(kind, (int)i);
            learn(client, &all[i]);
            targets.bytes += all[i].plain.size;
        }
        targets.of_kind[kind] = all;
        targets.counts[kind] = count;
        targets.count += count;
    }
    client_close(client);
    REQUIRE(server_stop(server) == 0);
    return targets;
}

const struct target *targets_pick(const struct targets *targets, uint64_t draw) {
    enum kind kind = 0;
    for (unsigned rest = draw % ALL_SHARES; rest >= kinds[kind].share; kind++)
        rest -= kinds[kind].share;
    return &targets->of_kind[kind][draw / ALL_SHARES % targets->counts[kind]];
}
