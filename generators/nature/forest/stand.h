/* A stand of trees, grown a year at a time. */
#pragma once

#include "generators/nature/forest/parameters.h"

struct tree {
    uint64_t key;
    int32_t x, y; /* in FEATURE_PARTS */
    float size;   /* its radius and its height, as a share of a full-grown tree's */
    float pace;   /* the size that it gains in a year, when young and alone */
    float claim;  /* on the ground under its crown */
    uint16_t age, species;
};

/* The stand at the end of a year. A tree's mass is its radius squared times its height. */
struct census {
    size_t trees, born, died_of_crowding, died_of_age;
    double mean_radius, mean_height, mean_mass;
    double mass_variation; /* the standard deviation over the mean */
    double crowding;       /* the area of all crowns over that of the plot */
};

struct stand {
    struct tree *trees;
    size_t count;
    struct census *history; /* from the sowing, in year 0, to the last of `years` */
};

/* A memo, so that the picture and the data of one stand grow it once. */
const struct stand *stand_get(struct job *job, const struct forest_parameters *forest,
                              uint64_t seed);

/* No more than stand_get spends. */
uint64_t stand_least_work(const struct forest_parameters *forest);

struct plant stand_plant(const struct silvics *silvics, const struct tree *tree);

static inline double tree_mass(const struct silvics *silvics, const struct tree *tree) {
    const struct taxon *species = &silvics->table.items[tree->species];
    const double radius = species->radius * tree->size;
    return radius * radius * species->height * tree->size;
}
