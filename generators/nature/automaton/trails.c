#include "generators/nature/automaton/trails.h"

#include "generators/draw/cell_painter.h"

/* Era k gathers the generations that are 2^k to 2^(k+1) - 1 before the last. */
enum { ERAS = 12, CELL_WORK = 4 };

/* The glow is the live colour through a filter, so that it follows the request's colours. */
#define NEWEST_FILTER 0x2fa5c8U
#define OLDEST_FILTER 0x3a3fb0U
#define NEWEST_STRENGTH 0.72F
#define FADE 0.76F /* from one era to the next */

/* A random start is noise, and would leave nothing but grain. */
enum { UNTRACED_GENERATIONS = 3 };

static size_t run(struct job *job, struct cellular *automaton, size_t iterations,
                  struct bit_grid eras[ERAS]) {
    size_t count = 0;
    for (size_t generation = 0; generation < iterations; generation++) {
        const size_t era = (size_t)(63 - __builtin_clzll(iterations - generation));
        if (generation >= UNTRACED_GENERATIONS && era < ERAS) {
            for (; count <= era; count++)
                eras[count] = bit_grid_create(job, automaton->cells.width, automaton->cells.height);
            bit_grid_add(job, &eras[era], &automaton->cells);
        }
        cellular_step(job, automaton);
    }
    return count;
}

static void mix_glows(uint32_t dead, uint32_t alive, uint32_t glows[ERAS]) {
    float strength = NEWEST_STRENGTH;
    for (size_t era = 0; era < ERAS; era++) {
        const float age = kernel_minimum(2 * (float)era / ERAS, 1);
        const uint32_t filter = color_mix(NEWEST_FILTER, OLDEST_FILTER, age);
        glows[era] = color_mix(dead, color_filter(alive, filter), strength);
        strength *= FADE;
    }
}

static void paint_cells(const struct bit_grid *grid, size_t y, uint32_t color, uint32_t *colors) {
    const uint64_t *row = bit_grid_row(grid, (int64_t)y);
    for (size_t i = 0; i < grid->stride; i++)
        for (uint64_t rest = row[i]; rest; rest &= rest - 1)
            colors[i * BIT_GRID_WORD + (size_t)__builtin_ctzll(rest)] = color;
}

void trails_paint(struct job *job, const struct picture *picture, const struct legend *legend,
                  struct cellular *automaton, size_t iterations) {
    const uint32_t dead = legend->entries[0].color, alive = legend->entries[1].color;
    struct bit_grid eras[ERAS];
    const size_t era_count = run(job, automaton, iterations, eras);
    uint32_t glows[ERAS];
    mix_glows(dead, alive, glows);

    const struct bit_grid *cells = &automaton->cells;
    uint32_t *colors = JOB_ARRAY(job, uint32_t, cells->stride * BIT_GRID_WORD);
    for (size_t y = 0; y < cells->height; y++) {
        job_spend(job, CELL_WORK * cells->width);
        for (size_t x = 0; x < cells->width; x++)
            colors[x] = dead;
        for (size_t era = era_count; era-- > 0;)
            paint_cells(&eras[era], y, glows[era], colors);
        paint_cells(cells, y, alive, colors);
        cell_painter_row(job, picture, y, colors);
    }
}
