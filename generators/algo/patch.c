#include "generators/algo/patch.h"

#include "generators/algo/patch_kernels.h"
#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <string.h>

enum { ROOM = 3 * KERNEL_LANES };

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
    return from_corners(
        integer_floor_divide(window->x, spacing), integer_floor_divide(window->y, spacing),
        integer_floor_divide(window_column_x(window, window->width - 1), spacing),
        integer_floor_divide(window_row_y(window, window->height - 1), spacing), level);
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
    float *plane = JOB_ARRAY(job, float, patch_size(patch) + ROOM);
    memset(plane + patch_size(patch), 0, ROOM * sizeof *plane);
    return plane;
}

float *patch_allocate_zeroed(struct job *job, struct patch patch) {
    return memset(patch_allocate(job, patch), 0, patch_size(patch) * sizeof(float));
}

float *patch_crop(struct job *job, const float *plane, struct patch from, struct patch to) {
    float *cropped = patch_allocate(job, to);
    for (size_t row = 0; row < to.height; row++)
        memcpy(cropped + row * to.width,
               plane + patch_index(from, to.column, to.row + (int64_t)row),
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
    const size_t pairs = size_round_up(size_divide_up(to.width, 2), KERNEL_LANES);
    float *refined = patch_allocate(job, to),
          *between = JOB_ARRAY(job, float, pairs + KERNEL_LANES);
    for (size_t j = 0; j < to.height; j++) {
        const int64_t row = to.row + (int64_t)j;
        const float *line = plane + patch_index(from, read.column, integer_floor_divide(row, 2));
        if (row % 2 != 0) {
            kernels->blend(between, line - from.width, from.width, halfway, pairs + KERNEL_LANES);
            line = between;
        }
        /* What runs over into the next row is overwritten in its turn. */
        kernels->double_row(refined + j * to.width, line, to.column % 2 != 0, pairs);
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
        const float *corner =
            plane + patch_index(from, under.column - 1, under.row + (int64_t)j - 1);
        kernels->blend(line, corner, from.width, down, to->width + PATCH_TAPS - 1);
        kernels->blend(shifted + j * to->width, line, 1, across, to->width);
    }
    return shifted;
}

/* A node's random number is hashed from a name for its column and one for its row. */
void patch_roughen(struct job *job, float *plane, struct patch patch, struct roughness roughness) {
    const struct job_mark mark = job_mark(job);
    const uint64_t column_key = hash_index(roughness.key, (uint64_t)patch.level),
                   row_key = hash_mix(column_key);
    const size_t lanes = size_round_up(patch.width, KERNEL_LANES);
    uint32_t *names = JOB_ARRAY(job, uint32_t, lanes);
    /* The amplitudes along a new row, and along an old one. */
    float *everywhere = JOB_ARRAY(job, float, 3 * lanes);
    float *between = everywhere + lanes, *ones = between + lanes;
    for (size_t i = 0; i < lanes; i++) {
        const uint64_t column = (uint64_t)patch.column + i;
        names[i] = (uint32_t)hash_mix(column_key + column);
        everywhere[i] = i < patch.width ? roughness.amplitude : 0;
        between[i] = roughness.new_nodes && column % 2 == 0 ? 0 : everywhere[i];
        ones[i] = 1;
    }
    job_spend(job, patch_size(patch));
    for (size_t j = 0; j < patch.height; j++) {
        const uint64_t row = (uint64_t)patch.row + j;
        patch_kernels(job->host->kernels)
            ->roughen(plane + j * patch.width, names, (uint32_t)hash_mix(row_key + row),
                      row % 2 ? everywhere : between,
                      roughness.scale ? roughness.scale + j * patch.width : ones, lanes);
    }
    job_rewind(job, mark);
}

float *patch_smooth_noise(struct job *job, struct patch patch, uint64_t key, float amplitude) {
    const struct patch coarse = patch_parent(patch);
    float *noise = patch_allocate_zeroed(job, coarse);
    patch_roughen(job, noise, coarse, (struct roughness){key, .amplitude = amplitude});
    return patch_refine(job, noise, coarse, patch);
}
