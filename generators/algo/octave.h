/* One octave of lattice noise, sampled row by row over a fixed set of columns. fractal.c sums them.
 *
 * On an unwarped grid, Perlin and value noise are separable: all the hashing for a lattice row is
 * done once, and each sample is then a blend of two such edges. */
#pragma once

#include "generators/algo/fractal.h"

struct octave;

/* The arrays that the octaves of one sampler take turns to use. */
struct octave_scratch;

/* How far each sample of a row is moved, in units. */
struct octave_shift {
    const float *east, *south;
};

/* `columns->width` is a multiple of FRACTAL_LANES; its y and height are not read. */
struct octave_scratch *octave_scratch_create(struct job *job, const struct window *columns);

struct octave *octave_create(struct job *job, const struct fractal *fractal, uint64_t key,
                             double wavelength, const struct window *columns,
                             struct octave_scratch *scratch);

/* Adds the octave's row at y to `sum`. `shift` is NULL for an unwarped row. */
void octave_add_row(struct octave *octave, int64_t y, const struct octave_shift *shift,
                    float amplitude, float *sum);
