/* A piecewise function over a row, one piece at a time: a lane cannot look its own piece up. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>
#include <stdint.h>

/* A cubic in (input - start), constant term first. */
struct curve_piece {
    float start;
    float terms[4];
};

struct curve_kernels {
    /* Sets every output. An input before the piece counts as its start. */
    void (*start)(float *outputs, const float *inputs, struct curve_piece piece, size_t count);
    /* These two set the outputs whose inputs are at or past `start`. */
    void (*overlay)(float *outputs, const float *inputs, struct curve_piece piece, size_t count);
    void (*overlay_id)(uint32_t *ids, const float *inputs, float start, uint32_t id, size_t count);
};

KERNEL_DECLARE(curve_kernels)
