/* A ramp: a colour for every value. */
#pragma once

#include "generators/draw/canvas.h"
#include "generators/draw/paint_kernels.h"

/* Stops rise. The first has only a colour: that of all values below the second. */
struct ramp {
    const struct ramp_stop *stops;
    size_t count;
};

/* One point of a smooth gradient. */
struct gradient_point {
    float value;
    uint32_t color;
};

struct ramp ramp_from_gradient(struct job *job, const struct gradient_point *points, size_t count);

struct color_row ramp_allocate_row(struct job *job, size_t count);

/* `blur` holds the least width of a stop at each pixel. */
void ramp_apply(struct job *job, struct ramp ramp, const float *values, const float *blur,
                const struct color_row *colors, size_t count);

/* Fills the picture with a field's colours, unshaded. */
void ramp_paint(struct job *job, const struct picture *picture, const struct layer *field,
                struct ramp ramp);
