#pragma once

#include "generators/model/taxa.h"
#include "generators/nature/glades.h"

enum scatter_method { SCATTER_POISSON, SCATTER_CLUSTERS };

struct scatter_parameters {
    enum scatter_method method;
    double radius, group_radius;
    double density, cluster_size, spread, purity;
    struct content species; /* a struct community */
    double variation;
    struct glade_settings glades;
    struct content image;   /* a struct image_cells, or nothing */
    struct content area;    /* a struct poisson_box, or nothing */
    struct content exclude; /* a struct zones */
    const char *ground;
};

/* The rings of a linked group. In a table with no trees, the tallest tier stands in for them. */
enum tier { TIER_TREE, TIER_SHRUB, TIER_GRASS, TIERS };

struct community {
    struct taxa table;
    taxon_set tiers[TIERS];
    taxon_set *hosts; /* for each species, those whose groups it joins */
};

enum { SCATTER_PARAMETER_COUNT = 17 };

extern const struct parameter scatter_parameter_rows[SCATTER_PARAMETER_COUNT];
