/* Voronoi cells with no sweep: each square of a lattice holds one jittered site, so the nearest to
 * any point is among the nine around it. Noise pushes the point first, which bends the borders.
 *
 * Ragged blocks of sites are all sea or all land, and each site draws a biome of its block's kind.
 * Near a border with another biome, a cell gives way to its edge, and nearer still to the edge's.
 */
#pragma once

#include "generators/land/terrain/chart.h"

struct terrain_cells {
    double size; /* the side of the lattice's squares, in units */
    double bend; /* the most that a point is pushed, in squares */
};

/* Fills the chart's nodes, which lie `spacing` units apart. */
void terrain_cells_run(struct job *job, struct terrain_cells cells,
                       const struct terrain_biomes *biomes, uint64_t key, int64_t spacing,
                       const struct terrain_chart *chart);
