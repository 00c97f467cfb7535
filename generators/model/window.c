#include "generators/model/window.h"

#include "generators/base/integers.h"

/* A map tile with its margins is one block, and a block's rows stay in the CPU's caches. */
enum { LONGEST_BLOCK_SIDE = 320, LONGEST_SCALED_SIDE = 512 };

struct window window_pad(struct window window, size_t margin) {
    window.x -= (int64_t)margin * window.step;
    window.y -= (int64_t)margin * window.step;
    window.width += 2 * margin;
    window.height += 2 * margin;
    return window;
}

struct split {
    struct window window;
    size_t across, down;
    void (*work)(struct job *, const struct block *, const void *);
    const void *context;
};

static void run_block(struct job *job, void *context, size_t index) {
    const struct split *split = context;
    const struct window *whole = &split->window;
    const size_t i = index % split->across, j = index / split->across;
    const size_t column = whole->width * i / split->across;
    const size_t row = whole->height * j / split->down;
    const struct window part = {.x = window_column_x(whole, column),
                                .y = window_row_y(whole, row),
                                .width = whole->width * (i + 1) / split->across - column,
                                .height = whole->height * (j + 1) / split->down - row,
                                .step = whole->step};
    split->work(job, &(struct block){part, column, row}, split->context);
}

void window_for_scaled_blocks(struct job *job, struct window window, size_t scale,
                              void (*work)(struct job *, const struct block *, const void *),
                              const void *context) {
    const size_t side = scale > 1 ? LONGEST_SCALED_SIDE / scale : LONGEST_BLOCK_SIDE;
    struct split split = {window, size_divide_up(window.width, side),
                          size_divide_up(window.height, side), work, context};
    job_parallel(job, split.across * split.down, run_block, &split);
}

void window_for_blocks(struct job *job, struct window window,
                       void (*work)(struct job *, const struct block *, const void *),
                       const void *context) {
    window_for_scaled_blocks(job, window, 1, work, context);
}
