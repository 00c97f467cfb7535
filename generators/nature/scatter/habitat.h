/* The share of the points that each place keeps, from noise, an image, an area and zones. */
#pragma once

#include "generators/model/image.h"
#include "generators/nature/scatter/parameters.h"
#include "generators/nature/scatter/zone_index.h"

struct habitat {
    struct glades glades;
    const struct image_cells *image; /* or NULL */
    const struct poisson_box *area;  /* or NULL */
    struct zone_index zones;
    uint64_t work; /* of one place, zones aside */
};

/* It answers for places within the box. */
struct habitat habitat_create(struct job *job, const struct scatter_parameters *scatter,
                              uint64_t seed, struct poisson_box box);

/* From 0 to 1. x and y are in FEATURE_PARTS. The caller spends `work`. */
double habitat_share(struct job *job, const struct habitat *habitat, int64_t x, int64_t y);
