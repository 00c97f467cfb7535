/* Loops over the points of a reach. */
#pragma once

#include "generators/continent/reach.h"

struct reach_kernels {
    void (*trace)(struct course *course, const struct reach *reach, int32_t segments);
    /* The least square of the distance from a point to the first `segments` of a course. */
    float (*square_distance)(const struct course *course, int32_t segments, float x, float y);
};

KERNEL_DECLARE(reach_kernels)
