#include "generators/land/terrain/guide.h"

#include "generators/base/maths.h"

#include <math.h>

/* What white adds to the noise and black takes, and the share of the noise that is left to bend the
 * sketch's coasts. */
#define STRENGTH 0.36
#define NOISE_SHARE 0.5

enum { TAPS = 4, SAMPLE_WORK = 12, SEA_LEVEL = 1, LAND_LEVEL = 7 };

void guide_check(struct job *job, const struct image_cells *sketch, struct place place) {
    image_check_levels(job, sketch, "# for land, . for sea, or a height from 0 to 9", place);
}

/* From -1 to 1. What is transparent is black. */
static double lift_of(const struct image_cells *sketch, size_t index) {
    const uint32_t cell = sketch->cells[index];
    if (sketch->characters)
        return 2.0 * image_level(cell, SEA_LEVEL, LAND_LEVEL) / IMAGE_HIGHEST_LEVEL - 1;
    return 2 * image_brightness(cell) - 1;
}

/* A cubic B-spline, whose curvature is continuous: hill shading shows no trace of the cells. */
struct taps {
    size_t index[TAPS];
    double weight[TAPS];
};

static struct taps taps_at(int64_t position, double cell_size, size_t cells) {
    const double place = maths_clamp((double)position / cell_size - 0.5, -2, (double)cells + 1);
    const double before = floor(place), t = place - before, u = 1 - t;
    struct taps taps = {.weight = {u * u * u / 6, (t * t * (3 * t - 6) + 4) / 6,
                                   (u * u * (3 * u - 6) + 4) / 6, t * t * t / 6}};
    for (int k = 0; k < TAPS; k++)
        taps.index[k] = (size_t)maths_clamp(before - 1 + k, 0, (double)cells - 1);
    return taps;
}

void guide_steer_row(struct job *job, struct guide guide, const struct window *window, size_t row,
                     float *noise) {
    const struct image_cells *sketch = guide.sketch;
    const struct taps rows = taps_at(window_row_y(window, row), guide.cell_size, sketch->height);
    job_spend(job, SAMPLE_WORK * window->width);
    size_t known[TAPS] = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};
    double lifts[TAPS] = {0}; /* of the columns that are known, blended down the rows */
    for (size_t i = 0; i < window->width; i++) {
        const struct taps columns =
            taps_at(window_column_x(window, i), guide.cell_size, sketch->width);
        double sum = 0;
        for (int k = 0; k < TAPS; k++) {
            for (int j = 0; known[k] != columns.index[k] && j < TAPS; j++)
                lifts[k] = (j ? lifts[k] : 0) +
                           rows.weight[j] *
                               lift_of(sketch, rows.index[j] * sketch->width + columns.index[k]);
            known[k] = columns.index[k];
            sum += columns.weight[k] * lifts[k];
        }
        noise[i] = (float)(NOISE_SHARE * noise[i] + STRENGTH * sum);
    }
}
