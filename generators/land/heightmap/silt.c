#include "generators/land/heightmap/silt.h"

#define BLUR_PACE 0.15F  /* of a running mean: it reaches about 1 over this many cells */
#define FLATTENING 0.35F /* the sediment's slope as a share of the ground's */
#define BURIAL 0.9F      /* the share of a hollow that is filled, so a trace of it stays */
#define NEAR_ENOUGH 1.01 /* of a volume, since the depths are then scaled to fit */

enum { BLURS = 2, BLUR_WORK = 6, MOST_TRIALS = 24 };

/* Moves each value of a run toward its partner in another. */
static void follow(float *values, const float *leaders, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = kernel_mix(leaders[i], values[i], BLUR_PACE);
}

static void blur(struct job *job, float *values, size_t width, size_t height) {
    for (size_t j = 0; j < height; j++) {
        job_spend(job, BLUR_WORK * width);
        float *row = values + j * width;
        follow(row + 1, row, width - 1);
        for (size_t i = width - 1; i > 0; i--)
            follow(row + i - 1, row + i, 1);
    }
    follow(values + width, values, (height - 1) * width);
    for (size_t j = height - 1; j > 0; j--)
        follow(values + (j - 1) * width, values + j * width, width);
}

/* For each cell, the level at which the sediment begins to cover it. */
static const float *find_thresholds(struct job *job, const struct tray *tray) {
    const size_t count = tray->width * tray->height;
    float *values = JOB_ARRAY(job, float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)tray->cells[i] + 1; /* over zeros, a blur would fade to slow denormals */
    for (int i = 0; i < BLURS; i++)
        blur(job, values, tray->width, tray->height);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)tray->cells[i] - FLATTENING * values[i];
    return values;
}

static double depth_at(float threshold, double level) {
    return level > threshold ? level - threshold : 0;
}

struct fill {
    double level, volume;
};

/* By Newton's method. The volume is convex in the level, so from above it never falls short. */
static struct fill fill_to(struct job *job, const float *thresholds, size_t count, double level,
                           double wanted) {
    for (int trial = 1;; trial++) {
        job_spend(job, count);
        double volume = 0, area = 0;
        for (size_t i = 0; i < count; i++) {
            volume += depth_at(thresholds[i], level);
            area += level > thresholds[i];
        }
        if (volume < NEAR_ENOUGH * wanted || trial == MOST_TRIALS)
            return (struct fill){level, volume};
        level -= (volume - wanted) / area;
    }
}

/* It is the running total that is rounded, so no grain is lost. */
void silt_lay(struct job *job, const struct tray *tray, int64_t grains) {
    if (grains == 0)
        return;
    const struct job_mark mark = job_mark(job);
    const size_t count = tray->width * tray->height;
    const float *thresholds = find_thresholds(job, tray);
    const double ample = 3.0 * tray->ceiling;
    const struct fill fill = fill_to(job, thresholds, count, ample, (double)grains / BURIAL);
    job_spend(job, count);
    double passed = 0;
    int64_t laid = 0;
    for (size_t i = 0; i < count; i++) {
        passed += depth_at(thresholds[i], fill.level);
        const int64_t due =
            passed == fill.volume ? grains : (int64_t)((double)grains * (passed / fill.volume));
        tray->cells[i] += (int32_t)(due - laid);
        laid = due;
    }
    job_rewind(job, mark);
}
