/* Loops over a row of a patch. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

enum { PATCH_TAPS = 4 };

struct patch_kernels {
    /* A weighted sum of PATCH_TAPS rows that start `stride` apart. */
    void (*blend)(float *sum, const float *first, size_t stride, const float *weights,
                  size_t count);
    /* Writes the line from line[1] on, with the points halfway between; or from the first of those.
     */
    void (*double_row)(float *doubled, const float *line, bool from_halfway, size_t pairs);
    void (*roughen)(float *row, const uint32_t *column_names, uint32_t row_name,
                    const float *amplitudes, const float *scales, size_t count);
};

KERNEL_DECLARE(patch_kernels)
