/* A grid of cells that are on or off, 64 to a word, with the westernmost in the lowest bit.
 *
 * The rows follow one another in one run of words, so a kernel needs only one loop. Each row ends
 * with at least two spare bits, and there is a spare row above and below: the cells at x = -1 and
 * x = width, and at y = -1 and y = height, thus exist. What they hold is unspecified. */
#pragma once

#include "generators/base/job.h"

enum { BIT_GRID_WORD = 64 };

struct bit_grid {
    size_t width, height;
    size_t stride; /* words in a row */
    uint64_t *words;
};

/* With every cell off. */
struct bit_grid bit_grid_create(struct job *job, size_t width, size_t height);

/* Turns each cell on with the chance `share`, by its position on an endless plane, and the others
 * off. The grid's first cell lies at (x, y), where x is a multiple of BIT_GRID_WORD. */
void bit_grid_scatter(struct job *job, const struct bit_grid *grid, uint64_t key, double share,
                      int64_t x, int64_t y);

/* Turns on `count` cells of a row, from x on. */
void bit_grid_set_run(const struct bit_grid *grid, size_t x, size_t y, size_t count);

/* These take grids of one size. */
void bit_grid_add(struct job *job, const struct bit_grid *grid, const struct bit_grid *more);
void bit_grid_remove(struct job *job, const struct bit_grid *grid, const struct bit_grid *less);
void bit_grid_keep(struct job *job, const struct bit_grid *grid, const struct bit_grid *kept);
void bit_grid_invert(struct job *job, const struct bit_grid *grid);

size_t bit_grid_count(struct job *job, const struct bit_grid *grid);

/* Writes `count` cells of a row, from x on, as bytes of 0 or 1. */
void bit_grid_unpack(const struct bit_grid *grid, size_t x, size_t y, uint8_t *cells, size_t count);

static inline size_t bit_grid_word_count(const struct bit_grid *grid) {
    return grid->stride * grid->height;
}

static inline uint64_t *bit_grid_row(const struct bit_grid *grid, int64_t y) {
    return grid->words + y * (int64_t)grid->stride;
}

static inline bool bit_grid_at(const struct bit_grid *grid, size_t x, size_t y) {
    return grid->words[y * grid->stride + x / BIT_GRID_WORD] >> x % BIT_GRID_WORD & 1;
}
