#include "generators/nature/sand/box.h"

enum { CELL_WORK = 3 };

struct box box_create(struct job *job, const struct layer *cells, uint64_t key) {
    static const enum rank ranks[] = {
        [AIR] = RANK_AIR,   [SAND] = RANK_SAND, [WATER] = RANK_WATER, [OIL] = RANK_OIL,
        [WOOD] = RANK_WOOD, [FIRE] = RANK_FIRE, [SMOKE] = RANK_SMOKE, [STONE] = RANK_STONE};
    const size_t stride = cells->width / STRIP_CELLS + 1, count = stride * (cells->height + 2) + 2;
    struct strip *strips = JOB_ARRAY(job, struct strip, count);
    for (size_t i = 0; i < count; i++)
        strips[i] = strip_of(RANK_STONE);
    const struct box box = {stride, cells->height, strips + stride + 1, key};
    const uint8_t *id = cells->samples.data;
    for (size_t y = 0; y < cells->height; y++) {
        job_spend(job, CELL_WORK * cells->width);
        for (size_t x = 0; x < cells->width; x++)
            box_put(&box, (int64_t)(y * stride * STRIP_CELLS + x), ranks[*id++]);
    }
    return box;
}

void box_store(struct job *job, const struct box *box, const struct layer *cells) {
    static const uint8_t materials[] = {
        [RANK_AIR] = AIR,   [RANK_SAND] = SAND, [RANK_WATER] = WATER, [RANK_OIL] = OIL,
        [RANK_WOOD] = WOOD, [RANK_FIRE] = FIRE, [RANK_SMOKE] = SMOKE, [RANK_STONE] = STONE};
    uint8_t *id = cells->samples.data;
    for (size_t y = 0; y < cells->height; y++) {
        job_spend(job, CELL_WORK * cells->width);
        for (size_t x = 0; x < cells->width; x++)
            *id++ = materials[box_rank(box, (int64_t)(y * box->stride * STRIP_CELLS + x))];
    }
}

void box_spend_airborne(const struct box *box) {
    for (size_t i = box->stride * box->height; i-- > 0;) {
        const struct strip below = box->strips[i + box->stride];
        box->strips[i].spent = strip_outranks(strip_of(RANK_OIL), below) |
                               (below.spent & strip_outranks(strip_of(RANK_WOOD), below));
    }
}
