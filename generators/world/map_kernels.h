/* Loops over a row of the map's pixels. */
#pragma once

#include "generators/algo/patch.h"
#include "generators/draw/paint_kernels.h"
#include "generators/world/water_kernels.h"

/* The metres from the shore over which a river takes on the colour of the sea. */
#define MAP_TIDE 220.F

/* The ground at the size of the picture. Each plane points at the first pixel, and has at least one
 * more on every side. */
struct map_planes {
    struct patch pixels; /* counted from the origin */
    const float *height, *shore, *relief, *temperature, *moisture;
    size_t stride;
};

struct map_color {
    float red, green, blue;
};

static inline struct map_color map_color_of(uint32_t color) {
    return (struct map_color){(float)(color >> 16), (float)(color >> 8 & 255),
                              (float)(color & 255)};
}

struct map_style {
    float pixel_size; /* in metres */
    float exaggeration, grain, sky;
    float bank; /* the pixels beside fresh water that are bare */
    struct map_color ocean, lake, river;
};

/* `start` is the index in the planes of the row's first pixel. */
struct map_kernels {
    void (*ink_lake)(const struct ink *ink, const float *distances, const float *heights,
                     float level, size_t count);
    void (*cool)(float *temperature, const struct map_planes *planes, size_t start, size_t count);
    void (*shade)(const struct color_row *colors, const struct map_planes *planes, size_t start,
                  const float *grain, const struct map_style *style, size_t count);
    /* The same for one colour, on ground that rises by those slopes. */
    uint32_t (*shade_one)(uint32_t color, float east, float south, float moisture,
                          const struct map_style *style);
    /* Lays fresh water over the land. */
    void (*wet)(const struct color_row *colors, const float *grain, const struct ink *ink,
                const struct map_style *style, size_t count);
    /* Lays the sea over that, and makes the pixels. `fresh` is the ink's cover. */
    void (*flood)(uint32_t *pixels, const struct color_row *colors, const struct map_planes *planes,
                  size_t start, const float *fresh, const struct map_style *style, size_t count);
    /* The same pixels, for a row that is far from the sea. */
    void (*pack)(uint32_t *pixels, const struct color_row *colors, size_t count);
    /* Rounds pixels that were painted over, as those two round theirs. */
    void (*round_off)(uint32_t *pixels, const uint32_t *painted, size_t count);
};

KERNEL_DECLARE(map_kernels)
