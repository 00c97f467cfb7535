#include "generators/nature/automaton/trails.h"

#include "generators/draw/cell_painter.h"

/* Era k gathers the generations that are 2^k to 2^(k+1) - 1 before the last. */
enum { ERAS = 12, CELL_WORK = 4 };

/* A random start is noise, and would leave nothing but grain. */
enum { UNTRACED_GENERATIONS = 3 };

/* Each tint is the live colour through a filter, so that it follows the request's colours. */
#define NEWEST_GLOW 0x2fb0e8U
#define OLDEST_GLOW 0x4a55ffU
#define MATURE 0xffc070U
#define ANCIENT 0xe8645cU
#define GLOW_STRENGTH 0.72F
#define GLOW_FADE 0.84F /* from one era to the next */

struct era {
    struct bit_grid ever, always; /* alive */
    uint32_t glow, patina;        /* of cells that died in it, and that have lived through it */
};

/* Returns how many eras there were. */
static size_t run(struct job *job, struct cellular *automaton, size_t iterations,
                  struct era eras[ERAS]) {
    const size_t width = automaton->cells.width, height = automaton->cells.height;
    size_t count = 0;
    for (size_t generation = 0; generation < iterations; generation++) {
        const size_t era = (size_t)(63 - __builtin_clzll(iterations - generation));
        if (generation >= UNTRACED_GENERATIONS && era < ERAS) {
            for (; count <= era; count++) {
                eras[count].ever = bit_grid_create(job, width, height);
                eras[count].always = bit_grid_create(job, width, height);
                bit_grid_invert(job, &eras[count].always);
            }
            bit_grid_add(job, &eras[era].ever, &automaton->cells);
            bit_grid_keep(job, &eras[era].always, &automaton->cells);
        }
        cellular_step(job, automaton);
    }
    for (size_t era = 0; era < count; era++)
        bit_grid_keep(job, &eras[era].always, era ? &eras[era - 1].always : &automaton->cells);
    return count;
}

static void tint(struct era *eras, size_t count, uint32_t dead, uint32_t alive) {
    float strength = GLOW_STRENGTH;
    for (size_t era = 0; era < count; era++) {
        const float age = (float)(era + 1) / (float)count, late = 2 * age * age;
        const uint32_t glow = color_mix(NEWEST_GLOW, OLDEST_GLOW, age);
        eras[era].glow = color_mix(dead, color_filter(alive, glow), strength);
        eras[era].patina = color_filter(alive, late < 1 ? color_mix(0xffffff, MATURE, late)
                                                        : color_mix(MATURE, ANCIENT, late - 1));
        strength *= GLOW_FADE;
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
    struct era eras[ERAS];
    const size_t count = run(job, automaton, iterations, eras);
    tint(eras, count, dead, alive);

    const struct bit_grid *cells = &automaton->cells;
    uint32_t *colors = JOB_ARRAY(job, uint32_t, cells->stride * BIT_GRID_WORD);
    for (size_t y = 0; y < cells->height; y++) {
        job_spend(job, (CELL_WORK + count) * cells->width);
        for (size_t x = 0; x < cells->width; x++)
            colors[x] = dead;
        for (size_t era = count; era-- > 0;)
            paint_cells(&eras[era].ever, y, eras[era].glow, colors);
        paint_cells(cells, y, alive, colors);
        for (size_t era = 0; era < count; era++)
            paint_cells(&eras[era].always, y, eras[era].patina, colors);
        cell_painter_row(job, picture, y, colors);
    }
}
