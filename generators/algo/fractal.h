/* Fractal noise: a sum of octaves, each finer and fainter than the last, scaled to -1..1.
 *
 * A value depends on the settings, the key, the position and the step, and on nothing else.
 * A step above 1 leaves out the octaves shorter than two steps, and puts their mean in their place.
 */
#pragma once

#include "generators/algo/noise_kernels.h"
#include "generators/model/window.h"

enum noise_type {
    NOISE_PERLIN,
    NOISE_SIMPLEX,
    NOISE_VALUE,
    NOISE_WHITE,
    NOISE_WORLEY,
    NOISE_PERLIN_REFERENCE,
};

enum {
    FRACTAL_MOST_OCTAVES = 16,
    FRACTAL_LANES = 8, /* rows are padded to this, so that no kernel has a scalar tail */
};

/* In the order of their enums, for parameter tables. */
extern const char *const noise_type_names[],
    *const noise_interpolation_names[], *const noise_fractal_names[], *const noise_distance_names[];

struct fractal {
    enum noise_type type;
    enum noise_interpolation interpolation; /* Perlin and value noise */
    enum noise_distance distance;           /* Worley noise */
    enum noise_fractal shape;
    double wavelength; /* the side of the first octave's cells, in units; at least 1 */
    int64_t octaves;
    double lacunarity; /* 1 to 4 */
    double gain;
    double warp;    /* the most that a sample is moved along each axis, in units */
    double slice;   /* the third coordinate, in units */
    int64_t period; /* in units; 0 for none */
};

struct fractal_sampler;

/* `fractal` must outlive the sampler. */
struct fractal_sampler *fractal_sampler_create(struct job *job, const struct fractal *fractal,
                                               uint64_t key, const struct window *window);

/* The window's rows from north to south, each of which the caller may change until the next call.
 * A rare sample lies a little beyond -1..1. */
float *fractal_sampler_next_row(struct fractal_sampler *sampler);

/* About what the values average. */
double fractal_mean(const struct fractal *fractal);

/* The work that one sample costs. */
uint64_t fractal_work(const struct fractal *fractal, int64_t step);
