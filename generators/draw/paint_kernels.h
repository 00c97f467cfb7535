/* Loops over a row of pixels. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>
#include <stdint.h>

/* Channels from 0 to 255, each in an array of its own. */
struct color_row {
    float *red, *green, *blue;
};

/* The lie of the land under a row of pixels. */
struct slope_row {
    float *light;  /* from the north-west: 0 in full shade, 1 on level ground */
    float *change; /* of the height, over one pixel; never zero */
};

/* The colour that takes over as values pass `position`, gradually over `width`. */
struct ramp_stop {
    float position;
    float width;
    uint32_t color;
};

struct paint_kernels {
    /* `heights` has neighbours on all four sides. `rise` turns a change per pixel into a slope. */
    void (*slopes)(const struct slope_row *slopes, const float *heights, size_t stride, float rise,
                   size_t count);
    void (*normals)(uint32_t *pixels, const float *heights, size_t stride, float rise,
                    size_t count);
    void (*fill)(const struct color_row *colors, uint32_t color, size_t count);
    /* `blur` widens the stop for each pixel, which smooths a sharp stop over just that pixel. */
    void (*tint)(const struct color_row *colors, const float *values, const float *blur,
                 struct ramp_stop stop, size_t count);
    /* Lights the land. Below 0 it dims the light, darkens toward `deepest`, and adds surf. */
    void (*shade)(const struct color_row *colors, const float *heights,
                  const struct slope_row *slopes, float deepest, size_t count);
    void (*pack)(uint32_t *pixels, const struct color_row *colors, size_t count);
};

KERNEL_DECLARE(paint_kernels)
