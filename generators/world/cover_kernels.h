/* Loops over the nodes and the pixels of the map's cover. */
#pragma once

#include "generators/world/map_cover.h"

/* What is known at a node. Each colour is three measures, and is weighted by the one before it. */
enum {
    COVER_WASH, /* the share of the ground that plants hide or shade, less those of the canopy */
    COVER_WASH_COLOR,
    COVER_AREA = 4, /* of the canopy's crowns, as a share of the ground */
    COVER_CANOPY_COLOR,
    COVER_CHANCE = 8, /* of a tree at a site */
    COVER_MEASURES
};

/* A row of pixels, from the one before its first. */
struct cover_row {
    const float *north, *south; /* the rows of nodes around it: each measure, `stride` apart */
    size_t stride;
    float southward; /* how far it lies from the one to the other */
    const float *groves, *specks, *relief;
    float *shares;      /* of each pixel, that crowns hide */
    const float *above; /* the shares of the row before */
};

struct cover_kernels {
    /* Fills a run of nodes, whose measures are `stride` apart and whose wash is clear. */
    void (*summarize)(float *nodes, size_t stride, const struct cover_style *style,
                      const struct flora_run *run, size_t count);
    /* Moves the canopy of a row of nodes into its wash. */
    void (*flatten)(float *nodes, const float *groves, const struct cover_style *style,
                    size_t count);
    /* Gives COVER_SPACING pixels for each of `count` nodes, and reads one more. */
    void (*widen)(float *pixels, const float *nodes, size_t count);
    void (*share)(const struct cover_row *row, const struct cover_style *style, size_t count);
    /* In these two, the first of the colours is that of the row's second pixel. */
    void (*wash)(const struct color_row *colors, const struct cover_row *row, size_t count);
    void (*canopy)(const struct color_row *colors, const struct cover_row *row,
                   const struct cover_style *style, size_t count);
};

KERNEL_DECLARE(cover_kernels)
