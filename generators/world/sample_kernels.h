/* Loops over a row of the world's samples. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

/* In place of the distance to a river's centre line. */
#define SAMPLE_IN_LAKE (-1.F)

/* In degrees a metre: the standard atmosphere's. */
#define SAMPLE_LAPSE_RATE 0.0065F

struct sample_row {
    const float *height, *sea_temperature, *raw_moisture; /* the ground's */
    const float *nearest, *level, *depth; /* fresh water; `level` has neighbours, `stride` apart */
    size_t stride;
    float *elevation, *surface, *temperature, *moisture;
    uint8_t *biomes;
};

struct sample_kernels {
    /* Cuts the beds, and raises dry ground to any water beside it. */
    void (*settle_water)(const struct sample_row *row, size_t count);
    void (*settle_climate)(const struct sample_row *row, size_t count);
    /* Puts ocean, lake and river over the land's biomes. */
    void (*name_water)(const struct sample_row *row, size_t count);
};

KERNEL_DECLARE(sample_kernels)
