/* Zones of influence on a grid. Each tree lays a claim on the cells under its crown, and gets of
 * each cell the part that its claim is of all those on it. */
#pragma once

#include "generators/base/job.h"

struct influence {
    int32_t width, height;
    float *cells; /* the sum of the claims; once settled, its reciprocal. 0 is open ground */
};

/* In cells. It has those whose centres it holds. One that is too small to be sure of any has as
 * much of the cell that it is in as its area amounts to. */
struct influence_zone {
    float x, y, radius;
};

struct influence influence_create(struct job *job, int32_t width, int32_t height);
void influence_clear(const struct influence *influence);

/* `claim` is at least 1e-30, and at most 1e10. */
void influence_claim(const struct influence *influence, struct influence_zone zone, float claim);

/* Ends the claims. */
void influence_settle(const struct influence *influence);

/* From 0 to 1: what the claim wins of its zone. Beyond the grid, it is taken to fare the same. */
float influence_share(const struct influence *influence, struct influence_zone zone, float claim);

static inline float *influence_cell(const struct influence *influence, float x, float y) {
    const int32_t column = (int32_t)x < influence->width ? (int32_t)x : influence->width - 1;
    const int32_t row = (int32_t)y < influence->height ? (int32_t)y : influence->height - 1;
    return influence->cells + (size_t)row * (size_t)influence->width + column;
}
