/* Loops over a row of the map's pixels. */
#pragma once

#include "generators/draw/paint_kernels.h"
#include "generators/world/water_kernels.h"

/* The pixels from a bank over which fresh water darkens. */
#define MAP_SHALLOWS 7.F

/* The ground at the size of the picture, with a pixel more on every side. */
struct map_planes {
    const float *height, *shore, *relief, *temperature, *moisture, *grain;
    size_t stride;
};

struct map_color {
    float red, green, blue;
};

struct map_style {
    float pixel_size; /* in metres */
    float exaggeration, grain;
    struct map_color ocean, lake, river;
};

/* `start` is the index in the planes of the row's first pixel. */
struct map_kernels {
    void (*ink_lake)(float *cover, float *inward, const float *distances, size_t count);
    void (*cool)(float *temperature, const struct map_planes *planes, size_t start, size_t count);
    void (*shade)(const struct color_row *colors, const struct map_planes *planes, size_t start,
                  const struct map_style *style, size_t count);
    /* Lays fresh water and the sea over the land. */
    void (*flood)(uint32_t *pixels, const struct color_row *colors, const struct map_planes *planes,
                  size_t start, const struct ink *ink, const struct map_style *style, size_t count);
};

KERNEL_DECLARE(map_kernels)
