/* A partition: the sites of one map, and the biome of each. Every layer follows from it. */
#pragma once

#include "generators/algo/voronoi/metric.h"
#include "generators/algo/voronoi/voronoi.h"
#include "generators/land/voronoi/zones.h"
#include "generators/model/scene.h"

enum {
    VORONOI_BIOME,
    VORONOI_CELL,
    VORONOI_DISTANCE,
    VORONOI_BORDERS,
    VORONOI_SITES,
    VORONOI_POLYGONS,
    VORONOI_DELAUNAY,
};

enum placement { PLACEMENT_RANDOM, PLACEMENT_JITTERED };
enum voronoi_grid { VORONOI_GRID_SQUARE, VORONOI_GRID_HEX };

enum { RELAXATION_UNSTATED = -1, RELAXATION_USUAL = 2 };

struct voronoi_parameters {
    int64_t width, height, count;
    enum placement placement;
    double jitter;
    struct content sites; /* struct site for each item, or nothing */
    int64_t relaxation;
    struct metric metric;
    enum voronoi_grid grid;
    struct content biomes; /* a struct voronoi_zones */
    double region_size, island;
};

struct partition {
    struct sites sites; /* in FEATURE_PARTS */
    struct voronoi_box box;
    const uint32_t *biomes; /* for each site, an index into their legend */
};

struct partition partition_create(struct job *job, const struct order *order);

size_t partition_site_count(const struct voronoi_parameters *voronoi);
int64_t partition_rounds(const struct voronoi_parameters *voronoi);

/* The side of a square with the mean area of a cell, in units. */
double partition_spacing(const struct voronoi_parameters *voronoi);
