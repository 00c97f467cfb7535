/* Shapes: geometry on its way into a drawing, a model or a vector tile. It is measured from a
 * window's north-west corner, so it is as fine at 2^40 as at 0. */
#pragma once

#include "generators/model/feature.h"

struct spot {
    double x, y, z;
};

/* On the map: heights do not count. */
static inline bool spot_equal(struct spot a, struct spot b) {
    return a.x == b.x && a.y == b.y;
}

struct polyline {
    struct spot *spots;
    size_t count;
};

/* Points, lines, or the rings of polygons. A ring does not repeat its first spot. An outline has a
 * positive area, and a hole a negative one. */
struct shape {
    enum geometry_type type;
    struct polyline *parts;
    size_t count;
};

/* Appends to a shape that began empty. */
void shape_add(struct job *job, struct shape *shape, struct polyline part);

/* In units. A feature with no heights lies level with its anchor. A polygon's outline is first. */
struct shape shape_of_feature(struct job *job, const struct feature *feature,
                              const struct window *window);

/* By the shoelace formula. */
double shape_ring_area(struct polyline ring);

bool shape_ring_holds(struct polyline ring, struct spot spot);

/* Drops spots in place, by Douglas and Peucker's method, moving no part by more than `tolerance`.
 */
void shape_simplify(struct job *job, struct shape *shape, double tolerance);

/* The same, where heights count too. */
void shape_simplify_in_space(struct job *job, struct shape *shape, double tolerance);
