/* A zone is only some cells across, so a loop over the cells of each of its rows would spend its
 * time on starting and stopping. Its square is taken instead in strips of four columns, with a
 * mask. The width of a strip fixes the order of the sums, so it is the same on every machine. */
#include "generators/nature/forest/influence.h"

#include "generators/base/maths.h"

#include <float.h>
#include <string.h>

/* A zone of this radius holds the centre of its own cell, with room for rounding. */
#define SURE_RADIUS 0.75F

enum { STRIP = 4 };

typedef float strip __attribute__((vector_size(STRIP * sizeof(float)), aligned(sizeof(float))));
typedef int32_t strip_mask __attribute__((vector_size(sizeof(strip))));

static inline strip masked(strip values, strip_mask mask) {
    return (strip)((strip_mask)values & mask);
}

static size_t cell_count(const struct influence *influence) {
    return (size_t)influence->width * (size_t)influence->height;
}

/* A strip may reach past the end of a row, and so of the last. */
struct influence influence_create(struct job *job, int32_t width, int32_t height) {
    struct influence influence = {width, height, NULL};
    influence.cells = job_allocate_zeroed(job, cell_count(&influence) + STRIP, sizeof(float));
    return influence;
}

void influence_clear(const struct influence *influence) {
    memset(influence->cells, 0, cell_count(influence) * sizeof(float));
}

struct run {
    int32_t first, end;
};

/* The cells whose centres lie within `reach` of a position. */
static inline struct run run_around(float centre, float reach, int32_t cells) {
    const int32_t first = (int32_t)(centre - reach + 0.5F), end = (int32_t)(centre + reach + 0.5F);
    return (struct run){first > 0 ? first : 0, end < cells ? end : cells};
}

/* For each column of a strip, the square of how far north and south the zone reaches in it. */
static inline strip reaches_at(const struct influence *influence, struct influence_zone zone,
                               int32_t column) {
    const strip centres = (float)column + (strip){0.5F, 1.5F, 2.5F, 3.5F}, east = centres - zone.x;
    return masked(zone.radius * zone.radius - east * east, centres < (float)influence->width);
}

static inline strip_mask held_in_row(struct influence_zone zone, strip reaches, int32_t row) {
    const float south = (float)row + 0.5F - zone.y;
    return south * south < reaches;
}

static inline strip *strip_at(const struct influence *influence, int32_t column, int32_t row) {
    return (strip *)(influence->cells + (size_t)row * (size_t)influence->width + column);
}

static float part_of_cell(struct influence_zone zone) {
    return kernel_minimum((float)MATHS_PI * zone.radius * zone.radius, 1);
}

void influence_claim(const struct influence *influence, struct influence_zone zone, float claim) {
    if (zone.radius < SURE_RADIUS) {
        *influence_cell(influence, zone.x, zone.y) += claim * part_of_cell(zone);
        return;
    }
    const struct influence grid = *influence; /* which no store can then be taken to change */
    const struct run columns = run_around(zone.x, zone.radius, grid.width);
    const struct run rows = run_around(zone.y, zone.radius, grid.height);
    const strip claims = {claim, claim, claim, claim};
    for (int32_t column = columns.first; column < columns.end; column += STRIP) {
        const strip reaches = reaches_at(&grid, zone, column);
        for (int32_t row = rows.first; row < rows.end; row++)
            *strip_at(&grid, column, row) += masked(claims, held_in_row(zone, reaches, row));
    }
}

void influence_settle(const struct influence *influence) {
    float *cells = influence->cells;
    for (size_t i = 0, count = cell_count(influence); i < count; i += STRIP) {
        strip *claims = (strip *)(cells + i);
        *claims = masked(1 / (*claims + FLT_MIN), *claims > 0);
    }
}

float influence_share(const struct influence *influence, struct influence_zone zone, float claim) {
    if (zone.radius < SURE_RADIUS) { /* where it does lie, all of its own claim counts */
        const float whole = claim * *influence_cell(influence, zone.x, zone.y);
        return whole / (1 + whole * (1 - part_of_cell(zone)));
    }
    const struct run columns = run_around(zone.x, zone.radius, influence->width);
    const struct run rows = run_around(zone.y, zone.radius, influence->height);
    strip sums = {0};
    strip_mask counts = {0};
    for (int32_t column = columns.first; column < columns.end; column += STRIP) {
        const strip reaches = reaches_at(influence, zone, column);
        for (int32_t row = rows.first; row < rows.end; row++) {
            const strip_mask held = held_in_row(zone, reaches, row);
            sums += masked(*strip_at(influence, column, row), held);
            counts -= held;
        }
    }
    return claim * (sums[0] + sums[1] + sums[2] + sums[3]) /
           (float)(counts[0] + counts[1] + counts[2] + counts[3]);
}
