#include "generators/land/terrain/blend_kernels.h"

#include <math.h>

static void convolve(float *sums, const float *values, size_t stride, const float *weights,
                     size_t taps, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        sums[i] = weights[0] * values[i];
    for (size_t tap = 1; tap < taps; tap++) {
        const float weight = weights[tap], *shifted = values + tap * stride;
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            sums[i] += weight * shifted[i];
    }
}

static void raise_ground(float *noise, float per_deviation, float most_deviations,
                         const float *depths, const float *deviations, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        noise[i] = depths[i] * fabsf(depths[i]) +
                   deviations[i] * deviations[i] *
                       kernel_clamp(noise[i] * per_deviation, -most_deviations, most_deviations);
}

const struct terrain_blend_kernels KERNEL_TABLE(terrain_blend_kernels) = {convolve, raise_ground};
