/* The loops of the rain that cuts gullies. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

/* Planes over one patch. */
struct rainfall {
    float *height, *worn; /* before a round and after it */
    float *relief;        /* the slope that the uplift keeps up */
    float *water;         /* in nodes' worth of rain */
    float *shed;          /* the water, divided by the sum of the weights of its ways down */
    size_t stride;
    float spacing, wear;
};

struct gully_row {
    float *height, *relief, *moisture;
};

struct gully_kernels {
    /* Gives the height so far east and south of each node, from the parabolas through its
     * neighbours. */
    void (*drift)(float *moved, const float *east, const float *south, const float *height,
                  size_t stride, size_t count);
    /* Starts the rain, and leaves in `worn` the slope of each node's bumps. */
    void (*prepare)(const struct rainfall *rainfall, float bumps, float least_bumps, size_t count);
    void (*shed)(const struct rainfall *rainfall, size_t start, size_t end);
    void (*wear)(const struct rainfall *rainfall, size_t start, size_t end);
    void (*finish)(const struct rainfall *rainfall, size_t start, const struct gully_row *row,
                   float damp, size_t count);
};

KERNEL_DECLARE(gully_kernels)

/* How much the ground around a node changes over one spacing. Unlike a slope, it is not 0 on a
 * crest. */
KERNEL_INLINE float gully_steepness(const float *height, size_t stride) {
    const float west = height[-1] - *height, east = height[1] - *height;
    const float north = *(height - stride) - *height, south = height[stride] - *height;
    return __builtin_sqrtf(((west * west + east * east) + (north * north + south * south)) / 2);
}
