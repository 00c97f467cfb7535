#include "generators/land/heightmap/talus.h"

#include "generators/base/integers.h"
#include "generators/base/maths.h"

#include <math.h>

/* Of the excess, to each of four neighbours. From a quarter on, a pass would overshoot. */
#define SLIDING_SHARE 0.2F

enum { ROWS = 3 };

float talus_slope(const struct tray *tray, double degrees) {
    const double radians = degrees * MATHS_PI / 180;
    return (float)(maths_sin(radians) / maths_cos(radians) * TRAY_CENTIMETRES *
                   tray->grains_a_centimetre);
}

/* A row as the pass found it, with its ends repeated to each side. */
static void remember(const struct tray *tray, size_t row, float *copy) {
    const int32_t *cells = tray_row(tray, size_minimum(row, tray->height - 1));
    for (size_t i = 0; i < tray->width; i++)
        copy[i] = (float)cells[i];
    copy[-1] = copy[0];
    copy[tray->width] = copy[tray->width - 1];
}

/* `drop` is from one cell to the other, and `aside` the slope at right angles to that. */
static void slide(int32_t *from, int32_t *to, float drop, float aside, float slope, float share) {
    const float square = drop * drop + aside * aside;
    if (square <= slope * slope)
        return;
    const int32_t moved = (int32_t)(share * drop * (1 - slope / sqrtf(square)));
    *from -= moved;
    *to += moved;
}

static void slide_row(const struct tray *tray, size_t row, float *const before[ROWS], float slope,
                      float share) {
    int32_t *cells = tray_row(tray, row);
    const ptrdiff_t width = (ptrdiff_t)tray->width;
    const float *north = before[0], *own = before[1], *south = before[2];
    for (ptrdiff_t i = 0; i + 1 < width; i++)
        slide(&cells[i], &cells[i + 1], own[i] - own[i + 1],
              (north[i] + north[i + 1] - (south[i] + south[i + 1])) / 4, slope, share);
    for (ptrdiff_t i = 0; row + 1 < tray->height && i < width; i++)
        slide(&cells[i], &cells[i + width], own[i] - south[i],
              (own[i - 1] + south[i - 1] - (own[i + 1] + south[i + 1])) / 4, slope, share);
}

void talus_slide(struct job *job, const struct tray *tray, float slope, float pace,
                 int64_t passes) {
    const struct job_mark mark = job_mark(job);
    float *copies[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        copies[i] = JOB_ARRAY(job, float, tray->width + 2) + 1;
    for (int64_t pass = 0; pass < passes; pass++) {
        remember(tray, 0, copies[0]);
        remember(tray, 0, copies[1]);
        for (size_t j = 0; j < tray->height; j++) {
            job_spend(job, TALUS_CELL_WORK * tray->width);
            float *const before[] = {copies[j % ROWS], copies[(j + 1) % ROWS],
                                     copies[(j + 2) % ROWS]};
            remember(tray, j + 1, before[2]);
            slide_row(tray, j, before, slope, pace * SLIDING_SHARE);
        }
    }
    job_rewind(job, mark);
}
