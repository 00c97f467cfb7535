#include "generators/land/heightmap/tray.h"

#include "generators/base/integers.h"

#include <math.h>

/* The height of an island's dome, where the ground's own range is 1. More makes it rounder. */
#define DOME_HEIGHT 0.4F
/* Outside this contour of the dome, the ground is pressed down to the floor. */
#define SKIRT 0.7F

/* The ceiling leaves an int32_t room for sediment that rises past it. */
enum { MOST_GRAINS = 1 << 28, CELL_WORK = 2 };

static void stretch(struct job *job, const struct subdivided *ground) {
    float lowest = INFINITY, highest = -INFINITY;
    for (size_t j = 0; j < ground->height; j++) {
        job_spend(job, CELL_WORK * ground->width);
        const float *row = ground->heights + j * ground->stride;
        for (size_t i = 0; i < ground->width; i++) {
            lowest = kernel_minimum(lowest, row[i]);
            highest = kernel_maximum(highest, row[i]);
        }
    }
    for (size_t j = 0; j < ground->height; j++) {
        float *row = ground->heights + j * ground->stride;
        for (size_t i = 0; i < ground->width; i++)
            row[i] = highest > lowest ? (row[i] - lowest) / (highest - lowest) : 0;
    }
}

/* The square of the distance from the middle, which is 1 at both ends. */
static float outwardness(size_t index, size_t count) {
    const float t = count > 1 ? 2 * (float)index / (float)(count - 1) - 1 : 0;
    return t * t;
}

/* Squaring flattens the foot, so the coast lies where the ground draws it and not the dome. */
static void shape_island(struct job *job, const struct subdivided *ground) {
    for (size_t j = 0; j < ground->height; j++) {
        job_spend(job, CELL_WORK * ground->width);
        float *row = ground->heights + j * ground->stride;
        for (size_t i = 0; i < ground->width; i++) {
            const float dome = 1 - outwardness(i, ground->width) - outwardness(j, ground->height);
            const float raised = (row[i] + DOME_HEIGHT * dome) * kernel_ease(dome, 0, SKIRT);
            row[i] = raised * raised;
        }
    }
    stretch(job, ground);
}

struct tray tray_from(struct job *job, struct subdivision subdivision, uint64_t key, size_t width,
                      size_t height, struct tray_levels levels, bool island) {
    const int32_t grains = MOST_GRAINS / (int32_t)integer_maximum(levels.ceiling, 1);
    const struct tray tray = {JOB_ARRAY(job, int32_t, width * height),
                              width,
                              height,
                              grains,
                              levels.ceiling * grains,
                              levels.sea * grains};
    const struct job_mark mark = job_mark(job);
    const struct subdivided ground = subdivision_run(job, subdivision, key, width, height);
    stretch(job, &ground);
    if (island)
        shape_island(job, &ground);
    for (size_t j = 0; j < height; j++) {
        job_spend(job, width);
        const float *row = ground.heights + j * ground.stride;
        for (size_t i = 0; i < width; i++)
            tray_row(&tray, j)[i] = (int32_t)kernel_round(row[i] * (float)levels.ceiling) * grains;
    }
    job_rewind(job, mark);
    return tray;
}

struct tray tray_copy(struct job *job, const struct tray *tray) {
    struct tray copy = *tray;
    job_spend(job, tray->width * tray->height);
    copy.cells = job_copy(job, tray->cells, tray->width * tray->height * sizeof *tray->cells);
    return copy;
}

int64_t tray_total(struct job *job, const struct tray *tray) {
    job_spend(job, tray->width * tray->height);
    int64_t total = 0;
    for (size_t i = 0; i < tray->width * tray->height; i++)
        total += tray->cells[i];
    return total;
}

/* All of it once lay within the bounds in whole centimetres, so a second round finds room for
 * whatever the first has left over. */
void tray_settle(struct job *job, const struct tray *tray) {
    const int32_t unit = tray->grains_a_centimetre;
    int64_t carried = 0;
    for (int round = 0; round == 0 || (round == 1 && carried != 0); round++)
        for (size_t j = 0; j < tray->height; j++) {
            job_spend(job, (uint64_t)2 * CELL_WORK * tray->width);
            int32_t *row = tray_row(tray, j);
            for (size_t i = 0; i < tray->width; i++) {
                carried += row[i];
                const int32_t held =
                    (int32_t)integer_minimum(integer_maximum(carried, 0), tray->ceiling);
                row[i] = (held + unit / 2) / unit * unit;
                carried -= row[i];
            }
        }
}
