/* Two-state cellular automata on a grid of bits. A radius of 1 runs 64 cells to a word; a larger
 * one keeps sliding sums, so that a cell costs the same at any radius. */
#pragma once

#include "generators/algo/bit_grid.h"
#include "generators/algo/cell_rule.h"

/* What lies beyond the grid. With CELLULAR_WRAP, the rule's bounded grid may twist or shift it. */
enum cellular_edges { CELLULAR_DEAD, CELLULAR_ALIVE, CELLULAR_WRAP };

struct cellular {
    const struct cell_rule *rule; /* settled */
    enum cellular_edges edges;
    struct bit_grid cells; /* the present generation, which the caller may change between steps */
    struct bit_grid spare;
};

/* With every cell dead. */
struct cellular cellular_create(struct job *job, const struct cell_rule *rule,
                                enum cellular_edges edges, size_t width, size_t height);

/* All cells change at once. */
void cellular_step(struct job *job, struct cellular *automaton);

/* No more than one step spends. */
uint64_t cellular_least_work(size_t radius, size_t width, size_t height);

/* Adds to `cells` each of the `open` ones that at most `steps` steps in four directions reach.
 * Within `steps` of the grid's edge, the result is unspecified. */
void cellular_flood(struct job *job, struct bit_grid *cells, const struct bit_grid *open,
                    size_t steps);
