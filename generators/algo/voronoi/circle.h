/* The circle through three sites, and when a line that sweeps south leaves it. */
#pragma once

#include "generators/algo/voronoi/exact.h"
#include "generators/algo/voronoi/voronoi.h"

/* Its centre lies at `origin`, which is on it, plus (x, y) / divisor. */
struct circle {
    wide x, y;
    int64_t divisor;
    struct site origin;
};

/* The divisor is positive just if the arc of `middle` shrinks between those of the other two. The
 * functions below take only such circles. */
static inline struct circle circle_through(struct site west, struct site middle, struct site east) {
    const int64_t ax = east.x - middle.x, ay = east.y - middle.y;
    const int64_t bx = west.x - middle.x, by = west.y - middle.y;
    const wide a = ax * ax + ay * ay, b = bx * bx + by * by;
    return (struct circle){a * by - b * ay, b * ax - a * bx, 2 * (ax * by - ay * bx), middle};
}

/* Of no radius, so that a site's turn compares with those of circles. */
static inline struct circle circle_at(struct site site) {
    return (struct circle){.divisor = 1, .origin = site};
}

/* Rounded, and no further out than just beyond VORONOI_REACH. */
struct site circle_centre(const struct circle *circle);

/* A number that grows with the circle's southmost y. Two that differ by more than CIRCLE_DOUBT are
 * in the right order. */
int64_t circle_time(const struct circle *circle);

enum { CIRCLE_DOUBT = 64 };

/* Whether the first ends north of the second, exactly. It is far slower than comparing times. */
bool circle_ends_sooner(const struct circle *first, const struct circle *second);
