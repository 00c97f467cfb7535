/* Zones in which nothing grows, read from plain shapes or from GeoJSON. */
#pragma once

#include "generators/algo/poisson.h"
#include "generators/model/parameter.h"

/* A point, a line or a polygon, and all within half its width. A circle is thus a wide point. */
struct zone {
    struct feature shape;
    struct poisson_box bounds; /* which hold all of it */
};

struct zones {
    struct zone *items;
    size_t count;
};

/* A parameter's `read`, which returns a struct zones. */
const void *zones_read(struct job *job, struct value *value, struct place place);

static inline bool zone_is_near(const struct zone *zone, struct poisson_box box) {
    return zone->bounds.west < box.east && zone->bounds.east > box.west &&
           zone->bounds.north < box.south && zone->bounds.south > box.north;
}
