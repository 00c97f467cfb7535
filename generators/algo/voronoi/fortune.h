/* Fortune's sweep, which finds the Delaunay triangles of some sites. */
#pragma once

#include "generators/algo/voronoi/voronoi.h"

#define FORTUNE_NONE UINT32_MAX

/* The two halves of edge e are 2e and 2e + 1. */
struct half_edge {
    uint32_t to;
    /* The next half from the same site, and the triangle between the two. Both are FORTUNE_NONE
     * where the outside comes next. */
    uint32_t turn, triangle;
};

struct triangulation {
    struct sites sites;
    struct half_edge *halves;
    struct site *centres; /* of each triangle's circle, as circle_centre gives it */
    uint32_t *first_half; /* of each site: turns lead from it to all its others, given a triangle */
    size_t edge_count, triangle_count;
};

/* The sites are distinct, and sorted by y and then by x. */
struct triangulation fortune_sweep(struct job *job, struct sites sites);
