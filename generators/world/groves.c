#include "generators/world/groves.h"

#include "generators/base/integers.h"

/* From GROVES_LEVEL up, so from 8 to 1024 m. Their squares add up to 1. */
static const float weights[] = {0.14F, 0.27F, 0.42F, 0.48F, 0.45F, 0.38F, 0.31F, 0.24F};

enum { COARSEST = GROVES_LEVEL + COUNT_OF(weights) - 1 };

/* What gives uniform noise a deviation of 1 once it is refined. */
#define AMPLITUDE 2.1F

float *groves_noise(struct job *job, struct patch patch, uint64_t key) {
    const struct patch parent = patch_parent(patch);
    float *noise = patch.level < COARSEST
                       ? patch_refine(job, groves_noise(job, parent, key), parent, patch)
                       : patch_allocate_zeroed(job, patch);
    if (patch.level >= GROVES_LEVEL && patch.level <= COARSEST)
        patch_roughen(
            job, noise, patch,
            (struct roughness){key, .amplitude = AMPLITUDE * weights[patch.level - GROVES_LEVEL]});
    return noise;
}

float groves_deviation(int level) {
    float variance = 0;
    for (int i = level > GROVES_LEVEL ? level : GROVES_LEVEL; i <= COARSEST; i++)
        variance += weights[i - GROVES_LEVEL] * weights[i - GROVES_LEVEL];
    return sqrtf(variance);
}
