/* A curve through a user's points: monotone cubic interpolation, with the slopes of Fritsch and
 * Butland (1984). It is smooth, never overshoots, and is level before the first point and after
 * the last. Two points give a straight line. */
#pragma once

#include "generators/algo/curve_kernels.h"
#include "generators/model/parameter.h"

struct curve {
    const struct curve_piece *pieces; /* one for each point */
    size_t count;
    double lowest, highest;
};

/* For a parameter's `read`: an array of two or more [input, output], with rising inputs in -1..1.
 */
const struct curve *curve_read(struct job *job, struct value *points, double output_limit,
                               struct place place);

void curve_apply(struct job *job, const struct curve *curve, const float *inputs, float *outputs,
                 size_t count);
