/* What the tests of voxels share. */
#pragma once

#include "generators/world/voxels/blocks.h"
#include "tests/unit/world.h"

struct sight {
    const char *query; /* of the world */
    struct window window;
    const float *elevation, *surface;
    int bottom, depth;
};

/* Around the first thing of that kind, from `below` the lowest ground to `above` the highest. */
struct sight sight_of(const char *query, const char *kind, size_t side, int below, int above);

/* The scene that such a request is answered from. `more` holds parameters of voxels alone. */
struct scene sight_scene(const struct sight *sight, const char *more);
const uint8_t *sight_blocks(const struct sight *sight, const char *more);

static inline size_t sight_area(const struct sight *sight) {
    return sight->window.width * sight->window.height;
}

static inline size_t sight_cell(const struct sight *sight, size_t column, int level) {
    return (size_t)(level - sight->bottom) * sight_area(sight) + column;
}

/* The first level above the ground, as documented. */
int sight_ground(const struct sight *sight, size_t column);

/* Marks all that can be reached from a cell through blocks from `first` to `last`, by faces or also
 * by edges and corners. Returns how many it marked. */
size_t sight_flood(const struct sight *sight, const uint8_t *blocks, size_t start, int first,
                   int last, bool corners, bool *marked);
