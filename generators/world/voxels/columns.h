/* The world's samples as columns of blocks, before anything is dug or grown.
 *
 * Level z spans the heights from z to z + 1. It is ground if z is below `elevation`, and else water
 * if z is below `surface`. Water too shallow for that takes the place of its bed's top block. */
#pragma once

#include "generators/world/samples.h"
#include "generators/world/voxels/soils.h"

#include <math.h>

struct height_span {
    int32_t lowest, highest;
};

/* Planes of the window's size. A height is that of the first level above what it names. */
struct columns {
    struct window window;
    int16_t *rock, *ground, *surface;
    uint8_t *below, *top, *water; /* the blocks from each of those heights to the next */
    uint8_t *biomes;              /* indices into their legend */
    /* What caves stay under: one that is closed, and one that may open to the sky. */
    int16_t *closed_roof, *open_roof;
    struct height_span ground_span;
};

/* Takes the levels from `low` up to but not including `high` of a column, which is an index into
 * the planes. Caves and plants are made of these, both for the volume and for its picture. */
struct sink {
    void (*take)(void *context, size_t column, int32_t low, int32_t high, enum block_id block);
    void *context;
};

static inline int16_t columns_height(float metres) {
    return (int16_t)ceilf(metres);
}

struct height_span columns_span(const int16_t *heights, size_t count);

/* The samples have `margin` more on every side than the window, and at least one. */
struct columns columns_from_samples(struct job *job, const struct window *window,
                                    const struct world_samples *samples, size_t margin,
                                    const struct soil *soils);
