/* Tells whether a point is in any zone. The edges near a box are sorted into bands from north to
 * south, so that a point meets only those of its own band. */
#pragma once

#include "generators/nature/scatter/zones.h"

struct zone_index {
    struct poisson_box box;
    int64_t band_height;
    size_t *starts; /* of each band in `edges`, and then their end; NULL if no zone is near */
    struct zone_edge *edges;
};

struct zone_index zone_index_create(struct job *job, const struct zones *zones,
                                    struct poisson_box box);

/* The point, in FEATURE_PARTS, is within the box. */
bool zone_index_holds(struct job *job, const struct zone_index *index, int64_t x, int64_t y);
