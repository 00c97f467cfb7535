/* Loops over the cells around one stretch of a river, or one edge of a lake. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

/* Half-open, and whole vectors wide. */
struct cell_area {
    size_t west, east, north, south;
    size_t stride;
};

/* In cells: it starts at (column + x, row + y), and runs (east, south) from there. */
struct cell_segment {
    int32_t column, row;
    float x, y, east, south;
};

struct stretch {
    struct cell_segment segment;
    struct cell_area area;
    float surface, fall; /* in metres: where it starts, and over its length */
    float half_width;    /* in cells */
    float way;           /* the share of its reach that lies before it */
};

/* How the ground must lie beside water, within `radius` cells of its edge. */
struct valley {
    float radius;
    float cell_size; /* in metres, as is the next */
    float plain;     /* how far from the water its floor is level */
    float wall;      /* the steepest that it may rise beyond that */
    float banking;   /* 1 if low ground is raised above the water, else 0 */
    float lowest;    /* no lower ground is raised */
    float damp;      /* added to the moisture */
};

/* The most that any stretch so far would take from each cell's height, or add to it or its
 * moisture. */
struct earthworks {
    float *cut, *fill, *damp;
};

struct channels {
    float *nearest; /* in cells, to the centre line of the stretch whose surface the cell has */
    float *surface, *depth;
};

struct ink {
    float *cover;  /* from 0 to 1 */
    float *inward; /* the cells from the bank; negative on land */
    float *depth;  /* of a lake, in metres */
};

struct water_kernels {
    void (*fill)(float *plane, float value, size_t count);
    /* Lowers each distance to that from the segment. */
    void (*measure)(float *distances, const struct cell_segment *segment,
                    const struct cell_area *area);

    void (*plan_valley)(const struct earthworks *works, const float *heights,
                        const struct stretch *stretch, const struct valley *valley);
    void (*carry_out)(float *heights, float *moisture, const struct earthworks *works,
                      size_t count);
    void (*fit_lake)(float *heights, const float *distances, const struct cell_area *area,
                     float level, const struct valley *valley);

    /* `depth` is that at the centre line. */
    void (*flood)(const struct channels *channels, const struct stretch *stretch, float depth);
    void (*ink)(const struct ink *ink, const struct stretch *stretch);
};

KERNEL_DECLARE(water_kernels)
