/* The loops of lattice noise, each over one row of samples.
 *
 * A lattice line has a 32-bit name, hashed from its number, and a lattice point takes its random
 * numbers from the names of the lines that cross there. Arrays of names are thus all that a kernel
 * needs to know of where it is. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>
#include <stdint.h>

enum noise_interpolation { NOISE_LINEAR, NOISE_COSINE, NOISE_QUINTIC };
enum noise_fractal { NOISE_FBM, NOISE_RIDGED, NOISE_BILLOW };
enum noise_distance { NOISE_NEAREST, NOISE_SECOND, NOISE_BORDERS };

/* A 64-bit cell number is split so that lanes can be 32 bits wide. */
enum { NOISE_BLOCK_BITS = 30 };

/* Where each sample lies on one axis. */
struct noise_positions {
    uint32_t *block; /* the cell's number above NOISE_BLOCK_BITS */
    int32_t *cell;   /* the rest; displacement may take it outside its block */
    float *fraction;
};

/* The lattice lines around each sample on one axis: names[1] is the one at or before it. */
struct noise_lines {
    uint32_t *names[4];
    float *fraction;
    float *weight; /* of names[2], for the types that interpolate */
};

/* The same for the third axis, on which a whole row has one position. */
struct noise_depth {
    uint32_t names[4];
    float fraction;
    float weight;
};

/* Noise along one lattice row, at each sample's x: its value on the row, and its slope across. */
struct noise_edge {
    float *level;
    float *slope;
};

/* How an octave joins the sum. */
struct noise_term {
    enum noise_fractal fractal;
    float amplitude;
};

typedef void noise_edge_kernel(const struct noise_edge *edge, const struct noise_lines *x,
                               const uint32_t *row_names, const struct noise_depth *z,
                               size_t count);

struct noise_kernels {
    /* Moves each position by `shift` units, which is less than 2^21. The blocks stay as they are.
     */
    void (*displace)(const struct noise_positions *to, const struct noise_positions *from,
                     const float *shift, float cells_per_unit, size_t count);
    /* Names the line `offset` after each position's in names[0], and the next in names[1]. Lines
     * repeat if period_cells is not 0. */
    void (*name)(uint32_t *const names[2], const struct noise_positions *positions, int32_t offset,
                 int32_t period_cells, uint32_t key, size_t count);
    void (*weigh)(float *weight, const float *fraction, enum noise_interpolation interpolation,
                  size_t count);

    noise_edge_kernel *perlin_edge;
    noise_edge_kernel *value_edge;
    /* Interpolates between two edges, at each sample's own y. */
    void (*blend)(float *noise, const struct noise_edge *north, const struct noise_edge *south,
                  const struct noise_lines *y, size_t count);
    /* `blend` and `add` in one, for a row whose samples share their y. */
    void (*blend_and_add)(float *sum, const struct noise_edge *north,
                          const struct noise_edge *south, float fraction, float weight,
                          struct noise_term term, size_t count);

    void (*simplex)(float *noise, const struct noise_lines *x, const struct noise_lines *y,
                    const struct noise_depth *z, size_t count);
    void (*worley)(float *noise, float *scratch, const struct noise_lines *x,
                   const struct noise_lines *y, const struct noise_depth *z,
                   enum noise_distance distance, size_t count);

    void (*add)(float *sum, const float *noise, struct noise_term term, size_t count);
    void (*fill)(float *row, float value, size_t count);
    void (*fill_names)(uint32_t *row, uint32_t name, size_t count);
};

KERNEL_DECLARE(noise_kernels)

#define NOISE_CELL_FACTOR 0x9e3779b1U
#define NOISE_BLOCK_FACTOR 0x632be5abU

/* Linear within a block, so the next line's is an addition away. */
KERNEL_INLINE uint32_t noise_line_sum(uint32_t block, int32_t cell) {
    const uint32_t low = (uint32_t)cell & ((1U << NOISE_BLOCK_BITS) - 1);
    const uint32_t high = block + (uint32_t)(cell >> NOISE_BLOCK_BITS);
    return low * NOISE_CELL_FACTOR + high * NOISE_BLOCK_FACTOR;
}

KERNEL_INLINE uint32_t noise_name_of_sum(uint32_t sum, uint32_t key) {
    uint32_t name = sum ^ key;
    name = (name ^ name >> 16) * 0x21f0aaadU;
    return name ^ name >> 15;
}

KERNEL_INLINE uint32_t noise_line_name(uint32_t block, int32_t cell, uint32_t key) {
    return noise_name_of_sum(noise_line_sum(block, cell), key);
}

KERNEL_INLINE float noise_weight(float t, enum noise_interpolation interpolation) {
    if (interpolation == NOISE_QUINTIC)
        return t * t * t * (t * (t * 6 - 15) + 10);
    if (interpolation == NOISE_LINEAR)
        return t;
    /* (1 - cos(pi t)) / 2 is 1/2 + sin(a) / 2, and this series is as exact as a float there. */
    const float a = (t - 0.5F) * 3.14159265F, s = a * a;
    const float tail = 1 - s * (1.F / 42) * (1 - s * (1.F / 72) * (1 - s * (1.F / 110)));
    return 0.5F + 0.5F * a * (1 - s * (1.F / 6) * (1 - s * (1.F / 20) * tail));
}
