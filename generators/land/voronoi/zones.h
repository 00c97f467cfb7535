/* Zones: the table by which cells group into biomes. Smooth noise ranks the sites by elevation and
 * by moisture, and each takes the first row whose limits it is under. */
#pragma once

#include "generators/algo/voronoi/voronoi.h"
#include "generators/model/legend.h"

/* Shares of all the sites. */
struct zone_limits {
    double elevation, moisture;
};

struct voronoi_zones {
    struct legend legend;
    const struct zone_limits *limits;
};

extern const struct parameter_table voronoi_zones_members;

/* The `read` of the table's parameter. */
const void *voronoi_zones_read(struct job *job, struct value *table, struct place place);

struct climate {
    uint64_t elevation_key, moisture_key;
    double wavelength; /* in the sites' units */
    double island;     /* 0 to 1: how far the ground sinks toward the edge of the box */
};

/* For each site, the index of its row. */
const uint32_t *voronoi_zones_assign(struct job *job, const struct voronoi_zones *zones,
                                     const struct climate *climate, struct sites sites,
                                     struct voronoi_box box);
