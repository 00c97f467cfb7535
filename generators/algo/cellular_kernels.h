/* Loops over all the words of a bit grid, which read one word beyond it in every direction. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

/* A bit for each count of live neighbours. */
struct near_rule {
    uint32_t born, survives;
};

typedef void near_step(uint64_t *next, const uint64_t *cells, size_t stride, size_t count,
                       struct near_rule rule);

struct cellular_kernels {
    near_step *moore, *von_neumann;
    /* Grows the cells by one step in four directions, into those that are open. False if they did
     * not grow. */
    bool (*flood)(uint64_t *next, const uint64_t *cells, const uint64_t *open, size_t stride,
                  size_t count);
};

KERNEL_DECLARE(cellular_kernels)
