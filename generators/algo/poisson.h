/* Poisson-disk points in an endless plane: no two are nearer than the radius, and whether there is
 * one depends on its place alone.
 *
 * Each cell of half the radius has one hashed candidate with a priority. In each of three
 * synchronous rounds, those that outrank all undecided candidates within the radius are accepted,
 * and their neighbours dropped. That gives about 0.54 points for each square of the radius, which
 * is 98% of what more rounds would. Thin them afterwards, and they stay as far apart. */
#pragma once

#include "generators/model/feature.h"

/* Lengths and positions are in FEATURE_PARTS of a unit. */
enum { POISSON_LEAST_RADIUS = 2, POISSON_MOST_RADIUS = 1 << 28 };

struct poisson_point {
    int64_t x, y;
    int64_t column, row; /* of its cell, which holds no other: a name for it */
    uint64_t key;        /* for its own draws, through hash_index */
};

/* Half open, as a window is. */
struct poisson_box {
    int64_t west, north, east, south;
};

static inline bool poisson_box_holds(struct poisson_box box, int64_t x, int64_t y) {
    return x >= box.west && x < box.east && y >= box.north && y < box.south;
}

static inline struct poisson_box poisson_box_grow(struct poisson_box box, int64_t margin) {
    return (struct poisson_box){box.west - margin, box.north - margin, box.east + margin,
                                box.south + margin};
}

struct poisson_points {
    struct poisson_point *items; /* by row, then by column */
    size_t count;
};

/* The ground that a window's cells cover, and `margin` more on every side. */
struct poisson_box poisson_box_of(const struct window *window, int64_t margin);

/* No more points fit in the box. */
size_t poisson_most(int64_t radius, struct poisson_box box);

/* What poisson_scatter spends, or UINT64_MAX if that is more. */
uint64_t poisson_work(int64_t radius, struct poisson_box box);

struct poisson_points poisson_scatter(struct job *job, uint64_t key, int64_t radius,
                                      struct poisson_box box);

/* The same, at a small part of the cost, from one pattern that is kept as a memo and repeats after
 * so many cells. The key moves the pattern, and no two points have the same draws. */
enum { POISSON_PERIOD = 160 };

struct poisson_points poisson_repeat(struct job *job, uint64_t key, int64_t radius,
                                     struct poisson_box box);
