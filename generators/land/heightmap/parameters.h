/* The parameters and layers of heightmap, as its parts share them. heightmap.c has the table. */
#pragma once

#include "generators/land/heightmap/subdivide.h"

enum heightmap_view { HEIGHTMAP_TOP, HEIGHTMAP_SIDE };

/* A bit for each kind. */
enum heightmap_erosion { HEIGHTMAP_NONE, HEIGHTMAP_HYDRAULIC, HEIGHTMAP_THERMAL, HEIGHTMAP_BOTH };

enum { HEIGHTMAP_ELEVATION, HEIGHTMAP_TILES, HEIGHTMAP_DEPOSIT, HEIGHTMAP_PROFILE };

struct heightmap_parameters {
    int64_t width, height;
    struct subdivision subdivision;
    enum heightmap_view view;
    double relief, rise, sea;
    bool island;
    enum heightmap_erosion erosion;
    double rain, talus;
    int64_t passes;
};
