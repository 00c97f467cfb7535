/* Loops over a row of pixels. */
#pragma once

#include "generators/base/kernel.h"

#include <float.h>
#include <stddef.h>
#include <stdint.h>

/* Channels from 0 to 255, each in an array of its own. */
struct color_row {
    float *red, *green, *blue;
};

/* The lie of the land under a row of pixels. */
struct slope_row {
    float *light; /* from the north-west: 0 in full shade, 1 on level ground */
    float *run;   /* the pixels over which the height changes by 1; finite */
};

/* The colour that takes over as values pass `position`, by `sharpness` for each unit of value. */
struct ramp_stop {
    float position;
    float sharpness;
    uint32_t color;
};

static inline struct ramp_stop ramp_stop_over(float position, float width, uint32_t color) {
    return (struct ramp_stop){position, 1 / kernel_maximum(width, FLT_EPSILON), color};
}

/* Stops rise. The first has only a colour: that of all values below the second. */
struct ramp {
    const struct ramp_stop *stops;
    size_t count;
};

/* A pixel of a stamp: how far it hides what is under it in shade, and how much of its own colour it
 * then adds, up to twice. Each is a byte, repeated for every channel so that a kernel need not tell
 * them apart. A row of gains follows its row of dimmings. */
static inline void paint_stamp_cell(uint32_t *cell, size_t stride, float dimming, float gain) {
    cell[0] = 0x01010101U * (uint32_t)kernel_minimum(dimming * 256 + 0.5F, UINT8_MAX);
    cell[stride] = 0x01010101U * (uint32_t)kernel_minimum(gain * 128 + 0.5F, UINT8_MAX);
}

struct stamping {
    const uint32_t *cells;
    size_t stride, width, height;
    uint32_t color;
    float tone; /* multiplies the gain */
};

struct paint_kernels {
    /* `heights` has neighbours on all four sides. `rise` turns a change per pixel into a slope. */
    void (*slopes)(const struct slope_row *slopes, const float *heights, size_t stride, float rise,
                   size_t count);
    void (*normals)(uint32_t *pixels, const float *heights, size_t stride, float rise,
                    size_t count);
    /* No stop is sharper than `sharpest`, the most of its change that may happen in one unit of
     * value. That smooths a sharp stop over just one pixel. */
    void (*tint)(const struct color_row *colors, const float *values, const float *sharpest,
                 struct ramp ramp, size_t count);
    /* Lights the land. Below 0 it dims the light, darkens toward `deepest`, and adds surf. */
    void (*shade)(uint32_t *pixels, const struct color_row *colors, const float *heights,
                  const struct slope_row *slopes, float deepest, size_t count);
    void (*pack)(uint32_t *pixels, const struct color_row *colors, size_t count);
    /* The pixels' rows are `stride` apart, and their colours are multiplied by their opacity. */
    void (*stamp)(uint32_t *pixels, size_t stride, const struct stamping *stamping);
};

KERNEL_DECLARE(paint_kernels)
