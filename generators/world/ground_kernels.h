/* Loops over a row, or a whole plane, of the ground. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

/* The distance to the shore is kept up to so many spacings of the solved lattice. */
#define GROUND_FAR_SHORE 2.F

struct ground_kernels {
    /* On land it gives `remainder` of the uplift. */
    void (*lay_sea_bed)(float *height, const float *shore, const float *uplift, float pitch,
                        float remainder, size_t count);
    /* Finds the relief, and limits the distance to the shore. `height` has neighbours. */
    void (*survey)(float *relief, float *shore, const float *height, size_t stride, float spacing,
                   size_t count);
    /* Makes the ground cross sea level at the shore, and nowhere else. */
    void (*meet_sea)(float *height, const float *shore, const float *relief, size_t count);
    /* Moves the shore around what has been raised out of the sea. */
    void (*follow_height)(float *shore, const float *height, float spacing, size_t count);
};

KERNEL_DECLARE(ground_kernels)
