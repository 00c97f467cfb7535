/* The outline: the broad facts of any place, from noise alone.
 *
 * Drainage has no bound on its reach, so we give it one. The plane is cut into regions, the cells
 * of a warped Voronoi diagram with weighted sites, and the sea is made to run along all their
 * borders. Every land mass thus lies within one region, which can be solved alone. Noise draws most
 * of the coast; a border shows only as a strait, where it cuts land that would have crossed it. */
#pragma once

#include "generators/algo/patch.h"
#include "generators/continent/geography.h"

struct region {
    int32_t x, y;
};

/* Which region holds each node, on the lattice at which the outline was computed. */
struct ownership {
    struct patch patch;
    const int32_t *x, *y;
};

struct outline {
    struct patch patch;
    float *shore;       /* roughly the metres to the coast: positive on land */
    float *uplift;      /* the height in metres at which the land would stand without erosion */
    float *temperature; /* at sea level */
    float *moisture;
    struct ownership ownership;
};

/* At GEOGRAPHY_SOLVED_LEVEL or any coarser one. */
struct outline outline_sample(struct job *job, const struct geography *geography,
                              struct patch patch);

/* The same as outline_sample, from an outline that holds the patch's parent. */
struct outline outline_refine(struct job *job, const struct geography *geography,
                              const struct outline *parent, struct patch patch);

/* Refines the temperature and the moisture alone, to any level. */
void outline_refine_climate(struct job *job, const struct geography *geography,
                            const struct outline *parent, struct outline *child);

/* Of a node of the outline's own lattice. */
static inline struct region outline_owner(const struct outline *outline, int64_t column,
                                          int64_t row) {
    const struct ownership *ownership = &outline->ownership;
    const int levels = ownership->patch.level - outline->patch.level;
    const int64_t ratio = INT64_C(1) << levels;
    const size_t east = (size_t)(column + ratio / 2 - ownership->patch.column * ratio) >> levels;
    const size_t south = (size_t)(row + ratio / 2 - ownership->patch.row * ratio) >> levels;
    const size_t node = south * ownership->patch.width + east;
    return (struct region){ownership->x[node], ownership->y[node]};
}

/* The nodes of a level among which all of the region lies. */
struct patch outline_region_bounds(const struct geography *geography, struct region region,
                                   int level);

static inline bool region_equal(struct region a, struct region b) {
    return a.x == b.x && a.y == b.y;
}
