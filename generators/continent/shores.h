/* The rings of one lake: from a corner on each link that leaves it, to smooth and ragged shores. */
#pragma once

#include "generators/model/feature.h"

/* In metres from the continent's first node. */
struct shore_point {
    double x, y;
};

struct shores {
    const struct shore_point *corners; /* ring after ring; no two edges between them cross */
    const size_t *corner_counts;
    size_t ring_count;
    uint64_t key;
    double spacing; /* of the lattice */
    int32_t level;
};

/* Gives each edge LAKE_VERTICES_PER_LINK vertices, and keeps the rings with job_keep. */
const struct path *shores_keep(struct job *job, const struct shores *shores);
