/* Loops over a row, or a whole plane, of the ground. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

enum { GULLY_CELL_BITS = 2, GULLY_CELL = 1 << GULLY_CELL_BITS };

/* The distance to the shore is kept up to so many spacings of the solved lattice. */
#define GROUND_FAR_SHORE 2.F

struct gully_recipe {
    float spacing, gullies, crests, bumps, least_bumps;
};

struct gully_row {
    const float *smooth; /* has neighbours on all four sides */
    size_t stride;
    float *height, *relief, *moisture;
    /* Where each node lies in its cell of GULLY_CELL nodes, and the names of that cell's sides. */
    const float *across;
    float down;
    const uint32_t *cell_names; /* GULLY_CELL more than the nodes */
    uint32_t north_name, south_name;
    /* Of the nodes themselves. */
    const uint32_t *column_names;
    uint32_t name;
};

struct ground_kernels {
    /* On land it gives `remainder` of the uplift. */
    void (*lay_sea_bed)(float *height, const float *shore, const float *uplift, float pitch,
                        float remainder, size_t count);
    /* Finds the relief, and limits the distance to the shore. `height` has neighbours. */
    void (*survey)(float *relief, float *shore, const float *height, size_t stride, float spacing,
                   size_t count);
    void (*cut_gullies)(const struct gully_row *row, const struct gully_recipe *recipe,
                        size_t count);
    /* Makes the ground cross sea level at the shore, and nowhere else. */
    void (*meet_sea)(float *height, const float *shore, const float *relief, size_t count);
    /* Moves the shore around what has been raised out of the sea. */
    void (*follow_height)(float *shore, const float *height, float spacing, size_t count);
};

KERNEL_DECLARE(ground_kernels)
