/* Loops over a row of a field. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

struct field_span {
    float lowest, highest;
};

struct field_kernels {
    /* The float nearest to each value's nearest multiple of 1 / scale, within [low, high]. */
    void (*round)(float *rounded, const float *values, size_t count, float low, float high,
                  float scale);
    /* Lets a caller skip the passes over a table that no sample of the row needs. */
    struct field_span (*span)(const float *values, size_t count);
};

KERNEL_DECLARE(field_kernels)
