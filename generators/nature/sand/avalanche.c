#include "generators/nature/sand/avalanche.h"

enum { LONGEST_RUN = 256, LONGEST_LEAP = 16, CELL_WORK = 5 };

static bool gives_way(const struct box *box, int64_t cell) {
    return box_rank(box, cell) < RANK_SAND;
}

/* Where the slope ends it leaps a random way down, so that grains do not leave an edge in lumps. */
static void run_down(struct job *job, struct box *box, int64_t start, int side) {
    const int64_t row = (int64_t)box->stride * STRIP_CELLS;
    int64_t cell = start;
    uint64_t leap = box_chance(box, 1) % LONGEST_LEAP;
    for (int i = 0; i < LONGEST_RUN; i++) {
        const bool drops = gives_way(box, cell + row);
        const bool leaps = drops && box_rank(box, cell + row - side) != RANK_SAND;
        if (leaps && leap-- == 0)
            break;
        if (!drops && (!gives_way(box, cell + side) || !gives_way(box, cell + row + side)))
            break;
        cell += drops ? row : row + side;
    }
    job_spend(job, CELL_WORK * (uint64_t)(2 + (cell - start) / row));
    box_put(box, start, box_rank(box, cell));
    box_put(box, cell, RANK_SAND);
}

KERNEL_INLINE uint64_t room_beside(const struct strip *here, size_t stride, int side) {
    return strip_outranks(strip_of(RANK_SAND), strip_beside(here, side)) &
           strip_outranks(strip_of(RANK_SAND), strip_beside(here + stride, side));
}

static void run_strip(struct job *job, struct box *box, size_t index, uint64_t sand,
                      bool westward) {
    const uint64_t west = sand & room_beside(&box->strips[index], box->stride, -1);
    const uint64_t east = sand & room_beside(&box->strips[index], box->stride, 1);
    const uint64_t going_west = west & (west & east ? ~east | box_chance(box, 1) : UINT64_MAX);
    for (uint64_t rest = west | east; rest;) {
        const int bit = word_take_bit(&rest, westward);
        run_down(job, box, (int64_t)index * STRIP_CELLS + bit, going_west >> bit & 1 ? -1 : 1);
    }
}

void avalanche_run(struct job *job, struct box *box) {
    const bool westward = box_chance(box, 1) & 1;
    for (size_t y = box->height; y-- > 0;)
        for (size_t i = 0; i < box->stride; i++) {
            const size_t index = box_index(box, y, i, westward);
            const uint64_t sand =
                strip_is(box->strips[index], RANK_SAND) & ~box->strips[index].spent;
            if (sand)
                run_strip(job, box, index, sand, westward);
        }
}
