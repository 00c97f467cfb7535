/* The bounded set of requests that the soak makes, each with the bytes that it must get. */
#pragma once

#include "tests/support/client.h"

#include <stdint.h>

enum kind {
    KIND_HOT_TILE,
    KIND_WORLD_TILE,
    KIND_TERRAIN_TILE,
    KIND_WORLD_CHUNK,
    KIND_TERRAIN_CHUNK,
    KIND_GZIP,
    KIND_POST,
    KIND_STREAM,
    KIND_HEAVY,
    KIND_COUNT
};

struct target {
    enum kind kind;
    const char *method, *path;
    const char *headers;         /* whole lines */
    const char *body;            /* or NULL */
    struct reply plain, gzipped; /* the second has no body unless it asks for that */
};

struct targets {
    struct target *of_kind[KIND_COUNT];
    size_t counts[KIND_COUNT];
    size_t count, bytes; /* of all kinds */
};

/* Learns the replies from a server of its own, idle and with no cache. Together they are several
 * times `cache_mb`. */
struct targets targets_learn(int cache_mb);

/* Any target, with each kind at its share of the mix. */
const struct target *targets_pick(const struct targets *targets, uint64_t draw);

const char *kind_name(enum kind kind);
