/* A chart: the biome at each node of a square lattice, from which every sample takes its own.
 *
 * Node (i, j) of level 0 lies at (i, j) times the grain, and each level is twice as coarse as the
 * one below. A distant view reads a higher level, so its cost does not grow with its ground. */
#pragma once

#include "generators/land/terrain/biomes.h"

struct terrain_chart {
    int64_t column, row; /* of its first node */
    size_t width, height;
    int level;
    terrain_biome_index *nodes; /* row by row */
};
