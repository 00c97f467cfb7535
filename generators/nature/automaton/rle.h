/* Patterns in run-length encoding, as Golly saves them: # lines, an optional header
 * `x = 3, y = 3, rule = B3/S23`, and runs of b (dead), o (alive) and $ (next row) up to a !. */
#pragma once

#include "generators/algo/bit_grid.h"
#include "generators/model/parameter.h"

enum { RLE_LONGEST_SIDE = 16384 };

struct rle {
    size_t width, height; /* as the header says, or else as far as the runs reach */
    const char *rule;     /* the header's, or NULL */
    size_t rule_line;
    const char *body;
};

/* What is malformed fails with its line and column. */
struct rle rle_read(struct job *job, const char *text, struct place place);

/* Sets its live cells in the middle of a grid that is large enough. */
void rle_draw(struct job *job, const struct rle *pattern, const struct bit_grid *grid);
