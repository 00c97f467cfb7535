/* Groves and clearings: noise that gathers plants without changing how many there are. */
#pragma once

#include "generators/algo/patch.h"

#include <math.h>

/* The finest lattice that has noise of its own. */
enum { GROVES_LEVEL = 3 };

/* Of the trees: those that stand anywhere, in a grove or not. */
#define GROVES_STRAYS 0.1F

/* A plane of noise. A coarser level has the same, less what is too fine for it. */
float *groves_noise(struct job *job, struct patch patch, uint64_t key);

/* The deviation of that noise, which is 1 up to GROVES_LEVEL, and 0 when nothing is left. */
float groves_deviation(int level);

/* Makes noise of deviation 1 about uniform from 0 to 1: within 0.005 of the normal distribution. */
KERNEL_INLINE float groves_rank(float noise) {
    const float z = kernel_clamp(noise * (1 / 2.8F), -1, 1), rest = 1 - fabsf(z);
    return 0.5F + 0.5F * z * (1 + rest + rest * rest * (0.85F - 0.4F * rest));
}

/* The chance of a tree at a rank, if `mean` over all ranks. Its root is both the share of the
 * ground that is wooded and how densely, so that few trees make groves and many leave clearings. */
KERNEL_INLINE float groves_gather(float mean, float rank) {
    const float root = sqrtf(mean), fringe = 1.5F * root * (1 - root) + 1e-6F;
    const float inside = kernel_clamp((root - rank) / fringe + 0.5F, 0, 1);
    return kernel_mix(root * inside, mean, GROVES_STRAYS);
}

/* What the chance of all else is multiplied by: it has the room that the trees leave. */
KERNEL_INLINE float groves_room(float mean, float gathered) {
    return (1 - gathered) / kernel_maximum(1 - mean, 1e-3F);
}
