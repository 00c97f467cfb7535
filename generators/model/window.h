/* A window: a rectangle of samples in an endless plane. x grows east and y south. */
#pragma once

#include "generators/base/job.h"

/* A window starts at most this far from the origin. */
#define WINDOW_COORDINATE_LIMIT (INT64_C(1) << 40)

/* Sample (i, j) lies at (x + i * step, y + j * step). */
struct window {
    int64_t x, y;
    size_t width, height;
    int64_t step;
};

/* A part of a window, and the sample of the whole at which it starts. */
struct block {
    struct window window;
    size_t column, row;
};

/* The window with `margin` more samples on every side. */
struct window window_pad(struct window window, size_t margin);

/* Calls `work` for each block of the window, as job_parallel does. The blocks are about square,
 * and follow from the window's size alone. */
void window_for_blocks(struct job *job, struct window window,
                       void (*work)(struct job *, const struct block *, const void *),
                       const void *context);

/* The same for work that makes scale x scale cells of each sample, which needs smaller blocks. */
void window_for_scaled_blocks(struct job *job, struct window window, size_t scale,
                              void (*work)(struct job *, const struct block *, const void *),
                              const void *context);

static inline int64_t window_row_y(const struct window *window, size_t row) {
    return window->y + (int64_t)row * window->step;
}

static inline int64_t window_column_x(const struct window *window, size_t column) {
    return window->x + (int64_t)column * window->step;
}
