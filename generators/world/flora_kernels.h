/* Loops over a run of sites. */
#pragma once

#include "generators/world/flora.h"

/* The chances at those sites, once noise has gathered the plants into groves and thickets. */
struct flora_stands {
    float trees[BIOMES_RUN], plants[BIOMES_RUN]; /* the second counts the first */
    float ranks[BIOMES_RUN];                     /* of the stands' noise, from 0 to 1 */
};

struct flora_kernels {
    void (*weigh)(struct flora_run *chances, const struct flora *flora,
                  const struct biome_inputs *inputs, const uint8_t *biomes, size_t count);
    void (*gather)(struct flora_stands *gathered, const struct flora_run *run, const float *groves,
                   const float *stands, size_t count);
};

KERNEL_DECLARE(flora_kernels)
