/* The rule of a two-state automaton in which a cell's fate follows from its count of live
 * neighbours, and the notations for one: B3/S23, 23/3, B2/S013V, B34..45/S33..57, and Golly's
 * Larger than Life, R5,C0,M1,S34..58,B34..45,NM, which Evans writes 5,34,45,34,58. Any of them may
 * end in one of Golly's bounded grids, such as :T30,20. */
#pragma once

#include "generators/model/parameter.h"

enum {
    CELL_RULE_MOST_RADIUS = 64,
    CELL_RULE_MOST_COUNT = (2 * CELL_RULE_MOST_RADIUS + 1) * (2 * CELL_RULE_MOST_RADIUS + 1),
    CELL_RULE_LONGEST_TEXT = 1024,
    CELL_RULE_LONGEST_SIDE = 16384,
};

enum neighborhood { NEIGHBORHOOD_UNSTATED, NEIGHBORHOOD_VON_NEUMANN, NEIGHBORHOOD_MOORE };

struct count_set {
    uint64_t bits[CELL_RULE_MOST_COUNT / 64 + 1];
    size_t end; /* past the highest count */
};

enum surface {
    SURFACE_UNSTATED,
    SURFACE_PLANE = 'P',
    SURFACE_TORUS = 'T',
    SURFACE_KLEIN_BOTTLE = 'K',
    SURFACE_CROSS = 'C',
    SURFACE_SPHERE = 'S', /* north is joined to west, and south to east */
};

/* Two opposite edges of a bounded grid, and how they are joined. */
struct seam {
    size_t length; /* 0 if unstated */
    bool twisted;
    int64_t shift;
};

struct bounded_grid {
    enum surface surface;
    struct seam horizontal, vertical;
};

struct cell_rule {
    struct count_set born, survives;
    bool counts_itself;
    enum neighborhood neighborhood;
    size_t radius; /* 0 if unstated */
    struct bounded_grid grid;
};

/* Whether its edges are joined in any way but that of a plain torus. */
static inline bool bounded_grid_is_warped(const struct bounded_grid *grid) {
    return grid->surface == SURFACE_SPHERE || grid->horizontal.twisted || grid->vertical.twisted ||
           grid->horizontal.shift || grid->vertical.shift;
}

static inline bool count_set_has(const struct count_set *set, size_t count) {
    return set->bits[count / 64] >> count % 64 & 1;
}

/* What is malformed or not supported fails with the character at which it is. */
struct cell_rule *cell_rule_parse(struct job *job, const char *text, struct place place);

/* One text for all the ways to write the rule in its notation. */
const char *cell_rule_spell(struct job *job, const struct cell_rule *rule);

/* Makes what is still unstated Moore's neighbourhood and a radius of 1, and refuses a count that
 * the neighbourhood cannot hold, and a warped grid at a larger radius. A rule must be settled
 * before it is run. */
void cell_rule_settle(struct job *job, struct cell_rule *rule, struct place place);
