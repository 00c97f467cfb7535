/* Loops that apply a table of biomes to a row. */
#pragma once

#include "generators/draw/paint_kernels.h"
#include "generators/world/biomes.h"

struct biome_kernels {
    void (*classify)(uint8_t *indices, const struct biome_table *table,
                     const struct biome_inputs *inputs, size_t count);
    /* The land's colours, which pass into each other within each measure's `softness` of a limit.
     */
    void (*blend)(const struct color_row *colors, const struct biome_table *table,
                  const struct biome_inputs *inputs, const float *softness, size_t count);
};

KERNEL_DECLARE(biome_kernels)
