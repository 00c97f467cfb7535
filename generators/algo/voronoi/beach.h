/* The beach line: the arcs of parabolas that bound what the sweep has settled, from west to east.
 * They form both a list and an AVL tree. */
#pragma once

#include "generators/algo/voronoi/circle.h"

struct arc {
    struct site focus;
    struct arc *children[2]; /* west and east */
    struct arc *next, *previous, *parent;
    int height;

    /* The sweep's own. */
    uint32_t site;
    uint32_t half;        /* the half edge from its site to that of the next arc */
    uint32_t slot;        /* in the queue of events, or 0 */
    struct circle circle; /* at which it vanishes, while it is in that queue */
};

struct beach {
    struct arc *root;
    struct arc *spare; /* a list of removed arcs */
};

/* The arc due north of a site that the sweep has just reached. Sites of one y come from the west.
 */
struct arc *beach_find(const struct beach *beach, struct site site);

/* Adds an arc just east of another, or with NULL the first. */
struct arc *beach_insert(struct job *job, struct beach *beach, struct arc *after,
                         struct site focus);

/* The arc has neighbours on both sides. */
void beach_remove(struct beach *beach, struct arc *arc);
