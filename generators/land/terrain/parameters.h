/* The parameters and layers of terrain, as its parts share them. terrain.c has the table. */
#pragma once

#include "generators/algo/fractal.h"
#include "generators/land/terrain/cells.h"

enum terrain_method { TERRAIN_BANDS, TERRAIN_VORONOI, TERRAIN_STACK };

enum { TERRAIN_ELEVATION, TERRAIN_REGION, TERRAIN_OBJECTS };

struct terrain_parameters {
    struct fractal fractal;
    enum terrain_method regions;

    struct content curve;  /* a struct curve */
    struct content bands;  /* a struct bands */
    struct content sketch; /* a struct image_cells, or nothing */

    struct content biomes; /* a struct terrain_biomes */
    struct content stack;  /* a struct terrain_stack */
    struct terrain_cells cells;
    int64_t grain, blend;

    double object_spacing;
};
