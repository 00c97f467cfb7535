/* The loops of a blend. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

struct terrain_blend_kernels {
    /* Each sum weighs `taps` values that lie `stride` apart, starting with its own. */
    void (*convolve)(float *sums, const float *values, size_t stride, const float *weights,
                     size_t taps, size_t count);
    /* Turns noise into heights, from the signed square roots of depths and deviations. */
    void (*raise)(float *noise, float per_deviation, float most_deviations, const float *depths,
                  const float *deviations, size_t count);
};

KERNEL_DECLARE(terrain_blend_kernels)
