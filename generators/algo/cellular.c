#include "generators/algo/cellular.h"

#include "generators/algo/cellular_kernels.h"
#include "generators/algo/cellular_wide.h"

#include <string.h>

enum { WORD_WORK = 3, WARPED_CELL_WORK = 20 };

struct cellular cellular_create(struct job *job, const struct cell_rule *rule,
                                enum cellular_edges edges, size_t width, size_t height) {
    struct cellular automaton = {rule, edges, .cells = bit_grid_create(job, width, height)};
    automaton.spare = bit_grid_create(job, width, height);
    return automaton;
}

static void put_bit(uint64_t *word, size_t index, bool on) {
    *word = (*word & ~(UINT64_C(1) << index)) | (uint64_t)on << index;
}

/* Fills the ring of spare cells, so that the kernel needs to know of no edge. */
static void surround(const struct bit_grid grid, enum cellular_edges edges) {
    const int64_t height = (int64_t)grid.height;
    const size_t size = grid.stride * sizeof(uint64_t), last = grid.width - 1;
    const bool wrap = edges == CELLULAR_WRAP, alive = edges == CELLULAR_ALIVE;
    if (wrap) {
        memcpy(bit_grid_row(&grid, -1), bit_grid_row(&grid, height - 1), size);
        memcpy(bit_grid_row(&grid, height), bit_grid_row(&grid, 0), size);
    } else {
        memset(bit_grid_row(&grid, -1), alive ? UINT8_MAX : 0, size);
        memset(bit_grid_row(&grid, height), alive ? UINT8_MAX : 0, size);
    }
    for (int64_t y = -1; y <= height; y++) {
        uint64_t *row = bit_grid_row(&grid, y);
        put_bit(row - 1, BIT_GRID_WORD - 1,
                wrap ? row[last / BIT_GRID_WORD] >> last % BIT_GRID_WORD & 1 : alive);
        put_bit(row + grid.width / BIT_GRID_WORD, grid.width % BIT_GRID_WORD,
                wrap ? row[0] & 1 : alive);
    }
}

struct cell {
    int64_t x, y;
};

/* Where a position along a seam comes out, when it is crossed forward (1) or backward (-1). */
static int64_t across_seam(struct seam seam, int64_t length, int64_t position, int64_t direction) {
    return seam.twisted ? length - 1 - position - seam.shift : position + direction * seam.shift;
}

/* The cell that one just beyond the edge stands for. At a sphere's corner it is that corner. */
static struct cell warp(const struct bounded_grid *bounds, struct cell size, struct cell cell) {
    if (bounds->surface == SURFACE_SPHERE) {
        const struct cell nearest = {integer_minimum(integer_maximum(cell.x, 0), size.x - 1),
                                     integer_minimum(integer_maximum(cell.y, 0), size.y - 1)};
        if (nearest.x != cell.x && nearest.y != cell.y)
            return nearest;
        return (struct cell){nearest.y, nearest.x};
    }
    if (cell.y < 0 || cell.y >= size.y)
        cell.x = across_seam(bounds->horizontal, size.x, cell.x, cell.y < 0 ? -1 : 1);
    if (cell.x < 0 || cell.x >= size.x)
        cell.y = across_seam(bounds->vertical, size.y, cell.y, cell.x < 0 ? -1 : 1);
    return (struct cell){integer_floor_modulo(cell.x, size.x),
                         integer_floor_modulo(cell.y, size.y)};
}

static void surround_warped(struct job *job, const struct bit_grid *grid,
                            const struct bounded_grid *bounds) {
    const struct cell size = {(int64_t)grid->width, (int64_t)grid->height};
    job_spend(job, 2 * (grid->width + grid->height) * WARPED_CELL_WORK);
    for (int64_t y = -1; y <= size.y; y++)
        for (int64_t x = -1; x <= size.x; x += y < 0 || y == size.y ? 1 : size.x + 1) {
            const struct cell source = warp(bounds, size, (struct cell){x, y});
            put_bit(bit_grid_row(grid, y) + integer_floor_divide(x, BIT_GRID_WORD),
                    (size_t)x % BIT_GRID_WORD,
                    bit_grid_at(grid, (size_t)source.x, (size_t)source.y));
        }
}

static void step_near(struct job *job, const struct cellular *automaton) {
    const struct cell_rule *rule = automaton->rule;
    const struct bit_grid *cells = &automaton->cells;
    const struct cellular_kernels *kernels = cellular_kernels(job->host->kernels);
    const struct near_rule near = {(uint32_t)rule->born.bits[0],
                                   (uint32_t)rule->survives.bits[0] >> rule->counts_itself};
    job_spend(job, WORD_WORK * bit_grid_word_count(cells));
    if (automaton->edges == CELLULAR_WRAP && bounded_grid_is_warped(&rule->grid))
        surround_warped(job, cells, &rule->grid);
    else
        surround(*cells, automaton->edges);
    (rule->neighborhood == NEIGHBORHOOD_MOORE ? kernels->moore : kernels->von_neumann)(
        automaton->spare.words, cells->words, cells->stride, bit_grid_word_count(cells), near);
}

void cellular_step(struct job *job, struct cellular *automaton) {
    if (automaton->rule->radius == 1)
        step_near(job, automaton);
    else
        cellular_wide_step(job, automaton);
    const struct bit_grid next = automaton->spare;
    automaton->spare = automaton->cells;
    automaton->cells = next;
}

uint64_t cellular_least_work(size_t radius, size_t width, size_t height) {
    return radius > 1 ? CELLULAR_WIDE_WORK * width * height
                      : WORD_WORK * size_divide_up(width, BIT_GRID_WORD) * height;
}

void cellular_flood(struct job *job, struct bit_grid *cells, const struct bit_grid *open,
                    size_t steps) {
    const struct cellular_kernels *kernels = cellular_kernels(job->host->kernels);
    const size_t count = bit_grid_word_count(cells);
    struct bit_grid spare = bit_grid_create(job, cells->width, cells->height);
    for (size_t i = 0; i < steps; i++) {
        job_spend(job, count);
        if (!kernels->flood(spare.words, cells->words, open->words, cells->stride, count))
            return;
        const struct bit_grid next = spare;
        spare = *cells;
        *cells = next;
    }
}
