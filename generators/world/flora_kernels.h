/* Loops over a run of sites. */
#pragma once

#include "generators/world/flora.h"

struct flora_kernels {
    void (*weigh)(struct flora_run *chances, const struct flora *flora,
                  const struct biome_inputs *inputs, const uint8_t *biomes, size_t count);
};

KERNEL_DECLARE(flora_kernels)
