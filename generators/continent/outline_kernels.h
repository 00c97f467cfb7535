/* Loops over a row of the outline. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

enum outline_noise {
    NOISE_OF_WARP_EAST,
    NOISE_OF_WARP_SOUTH,
    NOISE_OF_OCEANS,
    NOISE_OF_LAND,
    NOISE_OF_COAST,
    NOISE_OF_RUGGEDNESS,
    NOISE_OF_CHAINS,
    NOISE_OF_HILLS,
    NOISE_OF_WARMTH,
    NOISE_OF_RAIN,
    OUTLINE_NOISES
};

/* A position on the grid of squares that each hold one region's site. */
struct region_axis {
    int32_t square;
    float fraction;
};

struct outline_recipe {
    uint32_t key;
    float pitch, land_bias, islands, mountains, height, temperature, moisture, variety;
};

struct outline_row {
    const float *noise[OUTLINE_NOISES];
    int32_t *owner_x, *owner_y;
    float *shore, *uplift, *temperature, *moisture;
};

struct outline_kernels {
    /* Finds the owners, and leaves in `shore` the distance to their borders, in pitches. */
    void (*divide)(const struct outline_row *row, const struct region_axis *columns,
                   struct region_axis y, uint32_t key, size_t count);
    void (*shape)(const struct outline_row *row, const struct outline_recipe *recipe, size_t count);
    /* Puts the shore no nearer than `most` wherever a neighbour has another owner. The warp can
     * squeeze a strait until it falls between the nodes. */
    void (*part)(float *shore, const int32_t *owner_x, const int32_t *owner_y, size_t stride,
                 float most, size_t count);
    /* Dries what lies behind higher ground within `reach` nodes, and wets slopes that face the
     * wind. */
    void (*cast_shadow)(float *moisture, const float *uplift, ptrdiff_t upwind, size_t reach,
                        size_t count);
};

KERNEL_DECLARE(outline_kernels)
