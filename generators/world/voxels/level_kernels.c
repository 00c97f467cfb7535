#include "generators/world/voxels/level_kernels.h"

static void fill(uint8_t *blocks, const struct columns *columns, size_t first, size_t count,
                 int16_t level) {
    const int16_t *rock = columns->rock + first, *ground = columns->ground + first,
                  *surface = columns->surface + first;
    const uint8_t *below = columns->below + first, *top = columns->top + first,
                  *water = columns->water + first;
    const int16_t above = (int16_t)(level + 1);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint8_t own_below = below[i], own_top = top[i], own_water = water[i];
        uint8_t block = level < surface[i] ? own_water : BLOCK_AIR;
        block = above == ground[i] ? own_top : block;
        block = above < ground[i] ? own_below : block;
        blocks[i] = level < rock[i] ? BLOCK_STONE : block;
    }
}

const struct level_kernels KERNEL_TABLE(level_kernels) = {fill};
