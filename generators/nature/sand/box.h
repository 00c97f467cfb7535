/* The sand box: a closed grid of materials, 64 cells to a strip.
 *
 * A cell is the rank of its material, with a bit in each of three words, so that logic on words
 * compares and swaps 64 pairs of cells at once. The rows follow one another in one run of strips.
 * Each ends in at least one cell of stone, and there is a row of stone above and below. */
#pragma once

#include "generators/base/hash.h"
#include "generators/nature/sand/materials.h"

enum { STRIP_CELLS = 64 };

/* What is loose displaces what ranks below it. */
enum rank {
    RANK_AIR,
    RANK_SMOKE,
    RANK_FIRE,
    RANK_OIL,
    RANK_WATER,
    RANK_SAND,
    RANK_WOOD,
    RANK_STONE
};

struct strip {
    uint64_t ones, twos, fours;
    uint64_t spent; /* cells that have had their move in this step */
};

struct box {
    size_t stride, height; /* strips in a row, and rows */
    struct strip *strips;
    uint64_t dice;
};

struct box box_create(struct job *job, const struct layer *cells, uint64_t key);
void box_store(struct job *job, const struct box *box, const struct layer *cells);

/* Spends just the cells that have gas somewhere between them and the solid below, and so are in
 * flight. */
void box_spend_airborne(const struct box *box);

/* Of the i-th strip of a row, from the west or from the east. */
static inline size_t box_index(const struct box *box, size_t y, size_t i, bool westward) {
    return y * box->stride + (westward ? box->stride - 1 - i : i);
}

/* A word in which each bit is set with a chance of one in 2^halvings. */
static inline uint64_t box_chance(struct box *box, int halvings) {
    uint64_t bits = UINT64_MAX;
    while (halvings-- > 0)
        bits &= hash_mix(box->dice += UINT64_C(0x9e3779b97f4a7c15));
    return bits;
}

KERNEL_INLINE uint64_t strip_is(struct strip strip, enum rank rank) {
    return (rank & 1 ? strip.ones : ~strip.ones) & (rank & 2 ? strip.twos : ~strip.twos) &
           (rank & 4 ? strip.fours : ~strip.fours);
}

KERNEL_INLINE uint64_t strip_outranks(struct strip a, struct strip b) {
    const uint64_t by_twos = (a.twos & ~b.twos) | (~(a.twos ^ b.twos) & a.ones & ~b.ones);
    return (a.fours & ~b.fours) | (~(a.fours ^ b.fours) & by_twos);
}

KERNEL_INLINE struct strip strip_of(enum rank rank) {
    return (struct strip){-(uint64_t)(rank & 1), -(uint64_t)(rank >> 1 & 1),
                          -(uint64_t)(rank >> 2 & 1), 0};
}

KERNEL_INLINE void strip_put(struct strip *strip, uint64_t cells, enum rank rank) {
    strip->ones ^= cells & (strip->ones ^ strip_of(rank).ones);
    strip->twos ^= cells & (strip->twos ^ strip_of(rank).twos);
    strip->fours ^= cells & (strip->fours ^ strip_of(rank).fours);
}

/* For each cell of a word, the one to its west (-1), itself (0) or the one to its east (1).
 * `beyond` is the next word on that side. */
KERNEL_INLINE uint64_t word_beside(uint64_t word, uint64_t beyond, int side) {
    return side < 0 ? word << 1 | beyond >> 63 : side > 0 ? word >> 1 | beyond << 63 : word;
}

/* Clears the first bit that a walk in that direction meets, and returns its index. */
KERNEL_INLINE int word_take_bit(uint64_t *word, bool westward) {
    const int bit = westward ? 63 - __builtin_clzll(*word) : __builtin_ctzll(*word);
    *word ^= UINT64_C(1) << bit;
    return bit;
}

KERNEL_INLINE struct strip strip_beside(const struct strip *strip, int side) {
    return (struct strip){word_beside(strip->ones, strip[side].ones, side),
                          word_beside(strip->twos, strip[side].twos, side),
                          word_beside(strip->fours, strip[side].fours, side), 0};
}

/* One cell, by its index in the run: y * stride * STRIP_CELLS + x. */

static inline struct strip *box_strip(const struct box *box, int64_t cell) {
    return box->strips + integer_floor_divide(cell, STRIP_CELLS);
}

static inline enum rank box_rank(const struct box *box, int64_t cell) {
    const struct strip *strip = box_strip(box, cell);
    const uint64_t bit = (uint64_t)cell % STRIP_CELLS;
    return (enum rank)((strip->ones >> bit & 1) | (strip->twos >> bit & 1) << 1 |
                       (strip->fours >> bit & 1) << 2);
}

static inline void box_put(const struct box *box, int64_t cell, enum rank rank) {
    strip_put(box_strip(box, cell), UINT64_C(1) << (uint64_t)cell % STRIP_CELLS, rank);
}
