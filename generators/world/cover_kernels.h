/* Loops over the nodes and the pixels of the map's cover. */
#pragma once

#include "generators/world/map_cover.h"

/* What is known at a node. Each colour is three measures, and is weighted by the share before it.
 */
enum {
    COVER_WASH, /* the share of the ground that plants hide or shade, less those of the canopy */
    COVER_WASH_COLOR,
    COVER_CANOPY = 4, /* the share that its crowns hide */
    COVER_CANOPY_COLOR,
    COVER_MEASURES = 8
};

/* A row of pixels, from the one before its first. */
struct cover_row {
    const float *north, *south; /* the rows of nodes around it: each measure, `stride` apart */
    size_t stride;
    float southward; /* how far it lies from the one to the other */
    /* The rest is for a canopy. */
    const float *relief;
    uint32_t name;         /* of the pixel, from which those of the next count on */
    float *shares, *tones; /* how far crowns hide each pixel, and how light they are */
    const float *above;    /* the shares of the row before */
};

struct cover_kernels {
    /* Fills a run of nodes, whose measures are `stride` apart. */
    void (*summarize)(float *nodes, size_t stride, const struct cover_style *style,
                      const struct flora_run *run, const float *groves, size_t count);
    /* Gives COVER_SPACING pixels for each of `count` nodes, and reads one more. */
    void (*widen)(float *pixels, const float *nodes, size_t count);
    /* Fills the shares and the tones. */
    void (*speckle)(const struct cover_row *row, const struct cover_style *style, size_t count);
    /* In these two, the first of the colours is that of the row's second pixel. */
    void (*wash)(const struct color_row *colors, const struct cover_row *row, size_t count);
    void (*canopy)(const struct color_row *colors, const struct cover_row *row, size_t count);
};

KERNEL_DECLARE(cover_kernels)
