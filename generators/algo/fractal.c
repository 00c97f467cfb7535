#include "generators/algo/fractal.h"

#include "generators/algo/octave.h"
#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <assert.h>
#include <math.h>

enum {
    WARP_OCTAVES = 3,
    /* An octave does this many rows before the next has its turn, while its edges are in cache. */
    STRIP_ROWS = 8,
};

const char *const noise_type_names[] = {"perlin", "simplex",          "value", "white",
                                        "worley", "perlin-reference", NULL};
const char *const noise_interpolation_names[] = {"linear", "cosine", "quintic", NULL};
const char *const noise_fractal_names[] = {"fbm", "ridged", "billow", NULL};
const char *const noise_distance_names[] = {"nearest", "second", "borders", NULL};

struct fractal_sampler {
    struct job *job;
    const struct fractal *fractal;
    uint64_t key;
    struct window columns; /* padded to whole lanes */
    uint64_t row_work;
    size_t next_row;
    float *strip;
    float baseline; /* the mean of the octaves that are left out */
    size_t octave_count;
    struct octave *octaves[FRACTAL_MOST_OCTAVES];
    float amplitudes[FRACTAL_MOST_OCTAVES];
    struct fractal warp;
    struct fractal_sampler *warp_east, *warp_south;
};

/* The first octave always stays, or a distant view would be blank. */
static size_t octaves_at_step(const struct fractal *fractal, int64_t step) {
    size_t count = 1;
    double wavelength = fractal->wavelength / fractal->lacunarity;
    for (; count < (size_t)fractal->octaves && (step == 1 || wavelength >= 2 * (double)step);
         count++)
        wavelength /= fractal->lacunarity;
    return count;
}

uint64_t fractal_work(const struct fractal *fractal, int64_t step) {
    /* The time of an octave, as a multiple of that of Perlin noise on a grid. */
    static const uint64_t octave_work[] = {[NOISE_PERLIN] = 1,
                                           [NOISE_VALUE] = 1,
                                           [NOISE_SIMPLEX] = 8,
                                           [NOISE_WORLEY] = 20,
                                           [NOISE_PERLIN_REFERENCE] = 48};
    enum { WHITE_WORK = 4, WARPED_OCTAVE_WORK = 4 };
    if (fractal->type == NOISE_WHITE)
        return WHITE_WORK;
    return octaves_at_step(fractal, step) *
           (octave_work[fractal->type] + (fractal->warp > 0 ? WARPED_OCTAVE_WORK : 0));
}

/* The figures are measured over many cells, with quintic interpolation, and are part of the data.
 */
double fractal_mean(const struct fractal *fractal) {
    static const double mean_magnitude[] = {[NOISE_PERLIN] = 0.25,
                                            [NOISE_SIMPLEX] = 0.27,
                                            [NOISE_VALUE] = 0.38,
                                            [NOISE_PERLIN_REFERENCE] = 0.21};
    static const double worley_mean[] = {-0.43, -0.07, -0.64};
    static const double worley_magnitude[] = {0.44, 0.19, 0.65};
    const bool worley = fractal->type == NOISE_WORLEY;
    if (fractal->shape == NOISE_FBM)
        return worley ? worley_mean[fractal->distance] : 0;
    const double billow =
        2 * (worley ? worley_magnitude[fractal->distance] : mean_magnitude[fractal->type]) - 1;
    return fractal->shape == NOISE_BILLOW ? billow : -billow;
}

static void create_octaves(struct fractal_sampler *sampler, double scale) {
    const struct fractal *fractal = sampler->fractal;
    double total = 0, amplitude = 1;
    for (int64_t i = 0; i < fractal->octaves; i++) {
        total += amplitude;
        amplitude *= fractal->gain;
    }

    struct octave_scratch *scratch = octave_scratch_create(sampler->job, &sampler->columns);
    sampler->octave_count = octaves_at_step(fractal, sampler->columns.step);
    double wavelength = fractal->wavelength, left_out = 0;
    amplitude = scale / total;
    for (size_t i = 0; i < (size_t)fractal->octaves; i++) {
        if (i < sampler->octave_count)
            sampler->octaves[i] = octave_create(sampler->job, fractal, hash_index(sampler->key, i),
                                                wavelength, &sampler->columns, scratch);
        else
            left_out += amplitude;
        sampler->amplitudes[i] = (float)amplitude;
        wavelength /= fractal->lacunarity;
        amplitude *= fractal->gain;
    }
    sampler->baseline = (float)(left_out * fractal_mean(fractal));
}

static struct fractal_sampler *create_scaled(struct job *job, const struct fractal *fractal,
                                             uint64_t key, const struct window *window,
                                             double scale) {
    struct fractal_sampler *sampler = JOB_NEW(job, struct fractal_sampler);
    sampler->job = job;
    sampler->fractal = fractal;
    sampler->key = key;
    sampler->columns = *window;
    sampler->columns.width = size_round_up(window->width, FRACTAL_LANES);
    sampler->row_work = window->width * fractal_work(fractal, window->step);
    sampler->strip = JOB_ARRAY(job, float, STRIP_ROWS * sampler->columns.width);
    if (fractal->type != NOISE_WHITE)
        create_octaves(sampler, scale);
    return sampler;
}

struct fractal_sampler *fractal_sampler_create(struct job *job, const struct fractal *fractal,
                                               uint64_t key, const struct window *window) {
    struct fractal_sampler *sampler = create_scaled(job, fractal, key, window, 1);
    if (fractal->warp > 0 && fractal->type != NOISE_WHITE) {
        sampler->warp = (struct fractal){.type = NOISE_PERLIN,
                                         .interpolation = NOISE_QUINTIC,
                                         .wavelength = fractal->wavelength,
                                         .octaves = WARP_OCTAVES,
                                         .lacunarity = 2,
                                         .gain = 0.5,
                                         .slice = fractal->slice,
                                         .period = fractal->period};
        sampler->warp_east = create_scaled(job, &sampler->warp, hash_purpose(key, "warp east"),
                                           window, fractal->warp);
        sampler->warp_south = create_scaled(job, &sampler->warp, hash_purpose(key, "warp south"),
                                            window, fractal->warp);
    }
    return sampler;
}

static void fill_white_row(const struct fractal_sampler *sampler, int64_t y, float *row) {
    const int64_t period = sampler->fractal->period;
    const uint64_t row_key = hash_position(sampler->key, (int64_t)floor(sampler->fractal->slice),
                                           period ? integer_floor_modulo(y, period) : y);
    for (size_t i = 0; i < sampler->columns.width; i++) {
        const int64_t x = window_column_x(&sampler->columns, i);
        const uint64_t hash =
            hash_index(row_key, (uint64_t)(period ? integer_floor_modulo(x, period) : x));
        row[i] = (float)(2 * hash_fraction(hash) - 1);
    }
}

static void fill_strip(struct fractal_sampler *sampler, size_t first_row) {
    const struct window *columns = &sampler->columns;
    const size_t rows = size_minimum(STRIP_ROWS, columns->height - first_row);
    job_spend(sampler->job, rows * sampler->row_work);
    if (sampler->fractal->type == NOISE_WHITE) {
        for (size_t row = 0; row < rows; row++)
            fill_white_row(sampler, window_row_y(columns, first_row + row),
                           sampler->strip + row * columns->width);
        return;
    }
    if (sampler->warp_east) {
        fill_strip(sampler->warp_east, first_row);
        fill_strip(sampler->warp_south, first_row);
    }
    noise_kernels(sampler->job->host->kernels)
        ->fill(sampler->strip, sampler->baseline, rows * columns->width);
    for (size_t i = 0; i < sampler->octave_count; i++)
        for (size_t row = 0; row < rows; row++) {
            const size_t start = row * columns->width;
            struct octave_shift shift = {0};
            if (sampler->warp_east)
                shift = (struct octave_shift){sampler->warp_east->strip + start,
                                              sampler->warp_south->strip + start};
            octave_add_row(sampler->octaves[i], window_row_y(columns, first_row + row),
                           shift.east ? &shift : NULL, sampler->amplitudes[i],
                           sampler->strip + start);
        }
}

float *fractal_sampler_next_row(struct fractal_sampler *sampler) {
    const size_t row = sampler->next_row++;
    assert(row < sampler->columns.height);
    if (row % STRIP_ROWS == 0)
        fill_strip(sampler, row);
    return sampler->strip + row % STRIP_ROWS * sampler->columns.width;
}
