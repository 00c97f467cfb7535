/* Patterns in run-length encoding, as Golly saves them: # lines, an optional header
 * `x = 3, y = 3, rule = B3/S23`, and runs of b (dead), o (alive) and $ (next row) up to a !. */
#pragma once

#include "generators/algo/bit_grid.h"
#include "generators/algo/cell_rule.h"

enum { RLE_LONGEST_SIDE = CELL_RULE_LONGEST_SIDE };

struct rle {
    size_t width, height; /* as the header says, or else as far as the runs reach */
    const char *rule;     /* the header's, or NULL */
    size_t rule_line;
    bool placed;  /* by a line such as #CXRLE Pos=-1,-1 */
    int64_t x, y; /* of its first cell, from the centre of a bounded grid */
    const char *body;
};

/* What is malformed fails with its line and column. */
struct rle rle_read(struct job *job, const char *text, struct place place);

/* Sets its live cells, from (left, top) on. The grid must have room for it there. */
void rle_draw(struct job *job, const struct rle *pattern, const struct bit_grid *grid, size_t left,
              size_t top);
