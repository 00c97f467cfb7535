/* From triangles to the cells of their sites, cut off at a box. */
#pragma once

#include "generators/algo/voronoi/exact.h"
#include "generators/algo/voronoi/fortune.h"

/* Writes the corners of a site's cell, and returns how many there are: none if it has no area. */
size_t cells_trace(struct job *job, const struct triangulation *mesh, uint32_t site,
                   struct voronoi_box box, struct vertex *corners);

/* The centroid lies at (x, y) / (3 * twice_area) from the first corner. */
struct moments {
    wide x, y;
    int64_t twice_area;
};

struct moments cells_moments(const struct path *cell);
