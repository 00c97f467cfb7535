/* The two nearest sites to each point of a grid. The result is that of trying every site at every
 * point, at a cost about linear in the points. */
#pragma once

#include "generators/algo/voronoi/site_tree.h"

/* Point (i, j) lies at (x + i * across, y + j * down), in the sites' units. Both steps are
 * positive. */
struct point_grid {
    double x, y, across, down;
    size_t width, height;
};

/* Row by row. Bands of NEAREST_TILE rows cost least. */
void nearest_fill(struct job *job, const struct site_tree *tree, const struct point_grid *grid,
                  struct nearest *results);

enum { NEAREST_TILE = 16 };

/* How much further off the second site is, given that there is one. */
static inline double nearest_gap(struct metric metric, const struct nearest *nearest) {
    return metric_distance(metric, nearest->second_cost) - metric_distance(metric, nearest->cost);
}
