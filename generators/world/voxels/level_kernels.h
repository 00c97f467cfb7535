/* The loop that fills the volume. */
#pragma once

#include "generators/world/voxels/columns.h"

struct level_kernels {
    /* The blocks of `count` columns from `first` on, at one level. */
    void (*fill)(uint8_t *blocks, const struct columns *columns, size_t first, size_t count,
                 int16_t level);
};

KERNEL_DECLARE(level_kernels)
