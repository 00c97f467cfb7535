#include "generators/algo/patch.h"

#include "generators/algo/patch_kernels.h"
#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <string.h>

static struct patch from_corners(int64_t west, int64_t north, int64_t east, int64_t south,
                                 int level) {
    const bool empty = east < west || south < north;
    return (struct patch){west, north, empty ? 0 : (size_t)(east - west + 1),
                          empty ? 0 : (size_t)(south - north + 1), level};
}

static int64_t last_column(struct patch patch) {
    return patch.column + (int64_t)patch.width - 1;
}

static int64_t last_row(struct patch patch) {
    return patch.row + (int64_t)patch.height - 1;
}

struct patch patch_under(const struct window *window, int level) {
    const int64_t spacing = INT64_C(1) << level;
    return from_corners(integer_floor_divide(window->x, spacing),
                        integer_floor_divide(window->y, spacing),
                        integer_floor_divide(window_column_x(window, window->width - 1), spacing),
                        integer_floor_divide(window_row_y(window, window->height - 1), spacing),
                        level);
}

struct window patch_window(struct patch patch) {
    const int64_t spacing = patch_spacing(patch);
    return (struct window){patch.column * spacing, patch.row * spacing, patch.width, patch.height,
                           spacing};
}

struct patch patch_pad(struct patch patch, size_t margin) {
    return (struct patch){patch.column - (int64_t)margin, patch.row - (int64_t)margin,
                          patch.width + 2 * margin, patch.height + 2 * margin, patch.level};
}

struct patch patch_overlap(struct patch a, struct patch b) {
    return from_corners(integer_maximum(a.column, b.column), integer_maximum(a.row, b.row),
                        integer_minimum(last_column(a), last_column(b)),
                        integer_minimum(last_row(a), last_row(b)), a.level);
}

struct patch patch_parent(struct patch patch) {
    return from_corners(integer_floor_divide(patch.column, 2) - 1,
                        integer_floor_divide(patch.row, 2) - 1,
                        integer_floor_divide(last_column(patch), 2) + 2,
                        integer_floor_divide(last_row(patch), 2) + 2, patch.level + 1);
}

float *patch_allocate(struct job *job, struct patch patch) {
    job_spend(job, patch_size(patch));
    return JOB_ARRAY(job, float, patch_size(patch));
}

float *patch_crop(struct job *job, const float *plane, struct patch from, struct patch to) {
    float *cropped = patch_allocate(job, to);
    for (size_t row = 0; row < to.height; row++)
        memcpy(cropped + row * to.width, plane + patch_index(from, to.column, to.row + (int64_t)row),
               to.width * sizeof *plane);
    return cropped;
}

void patch_narrow(float *plane, struct patch patch, size_t width) {
    for (size_t row = 1; width < patch.width && row < patch.height; row++)
        memmove(plane + row * width, plane + row * patch.width, width * sizeof *plane);
}

float *patch_refine(struct job *job, const float *plane, struct patch from, struct patch to) {
    static const float halfway[PATCH_TAPS] = {-0.0625F, 0.5625F, 0.5625F, -0.0625F};
    const struct patch_kernels *kernels = patch_kernels(job->host->kernels);
    const struct patch read = patch_parent(to);
    const size_t pairs = read.width - (PATCH_TAPS - 1);
    float *refined = patch_allocate(job, to);
    float *between = JOB_ARRAY(job, float, read.width + 2 * pairs), *doubled = between + read.width;
    for (size_t j = 0; j < to.height; j++) {
        const int64_t row = to.row + (int64_t)j;
        const float *line = plane + patch_index(from, read.column, integer_floor_divide(row, 2));
        if (row % 2 != 0) {
            kernels->blend(between, line - from.width, from.width, halfway, read.width);
            line = between;
        }
        kernels->double_row(doubled, line, pairs);
        memcpy(refined + j * to.width, doubled + (to.column % 2 != 0), to.width * sizeof *refined);
    }
    return refined;
}

static void catmull_rom_weights(float *weights, int64_t position, int64_t spacing) {
    const float t = (float)integer_floor_modulo(position, spacing) / (float)spacing;
    weights[0] = t * (t * (2 - t) - 1) / 2;
    weights[1] = (t * t * (3 * t - 5) + 2) / 2;
    weights[2] = t * (t * (4 - 3 * t) + 1) / 2;
    weights[3] = t * t * (t - 1) / 2;
}

float *patch_shift(struct job *job, const float *plane, struct patch from,
                   const struct window *to) {
    const struct patch_kernels *kernels = patch_kernels(job->host->kernels);
    const struct patch under = patch_under(to, from.level);
    float across[PATCH_TAPS], down[PATCH_TAPS];
    catmull_rom_weights(across, to->x, to->step);
    catmull_rom_weights(down, to->y, to->step);
    float *shifted = patch_allocate(job, under);
    float *line = JOB_ARRAY(job, float, to->width + PATCH_TAPS - 1);
    for (size_t j = 0; j < to->height; j++) {
        const float *corner = plane + patch_index(from, under.column - 1, under.row + (int64_t)j - 1);
        kernels->blend(line, corner, from.width, down, to->width + PATCH_TAPS - 1);
        kernels->blend(shifted + j * to->width, line, 1, across, to->width);
    }
    return shifted;
}

const uint32_t *patch_column_names(struct job *job, struct patch patch, uint64_t key, int shift) {
    const uint64_t own_key = hash_index(key, 2 * (uint64_t)patch.level);
    uint32_t *names = JOB_ARRAY(job, uint32_t, patch.width);
    for (size_t i = 0; i < patch.width; i++)
        names[i] = (uint32_t)hash_mix(own_key + (((uint64_t)patch.column + i) >> shift << shift));
    return names;
}

uint32_t patch_row_name(struct patch patch, uint64_t key, int64_t row) {
    return (uint32_t)hash_mix(hash_index(key, 2 * (uint64_t)patch.level + 1) + (uint64_t)row);
}

void patch_roughen(struct job *job, float *plane, struct patch patch, struct roughness roughness) {
    const struct job_mark mark = job_mark(job);
    const uint32_t *names = patch_column_names(job, patch, roughness.key, 0);
    /* The amplitudes along a new row, and along an old one. */
    float *everywhere = JOB_ARRAY(job, float, 3 * patch.width);
    float *between = everywhere + patch.width, *ones = between + patch.width;
    for (size_t i = 0; i < patch.width; i++) {
        const bool spared = roughness.new_nodes && (patch.column + (int64_t)i) % 2 == 0;
        everywhere[i] = roughness.amplitude;
        between[i] = spared ? 0 : roughness.amplitude;
        ones[i] = 1;
    }
    job_spend(job, patch_size(patch));
    for (size_t j = 0; j < patch.height; j++) {
        const int64_t row = patch.row + (int64_t)j;
        patch_kernels(job->host->kernels)
            ->roughen(plane + j * patch.width, names, patch_row_name(patch, roughness.key, row),
                      row % 2 != 0 ? everywhere : between,
                      roughness.scale ? roughness.scale + j * patch.width : ones, patch.width);
    }
    job_rewind(job, mark);
}

float *patch_smooth_noise(struct job *job, struct patch patch, uint64_t key, float amplitude) {
    const struct patch coarse = patch_parent(patch);
    float *noise = job_allocate_zeroed(job, patch_size(coarse), sizeof *noise);
    patch_roughen(job, noise, coarse, (struct roughness){key, .amplitude = amplitude});
    return patch_refine(job, noise, coarse, patch);
}
