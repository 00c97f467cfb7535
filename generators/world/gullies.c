#include "generators/world/gullies.h"

#include "generators/base/integers.h"
#include "generators/world/gully_kernels.h"

enum { ROUND_WORK = 5, NODES_A_ROUND = 2 };

#define DAMP_IN_GULLIES 0.035F

struct level_style {
    size_t rounds;
    float wear;        /* in each round */
    float drift;       /* in nodes */
    float bumps;       /* as a share of the relief */
    float least_bumps; /* as a slope, which keeps plains from being planes */
};

/* Real slopes are most dissected at some hundreds of metres, and smooth underfoot. */
static const struct level_style styles[GEOGRAPHY_SOLVED_LEVEL] = {
    [8] = {2, 0.72F, 0.70F, 0.12F, 0.0010F}, [7] = {3, 0.70F, 0.80F, 0.14F, 0.0016F},
    [6] = {3, 0.70F, 0.75F, 0.14F, 0.0024F}, [5] = {3, 0.62F, 0.62F, 0.12F, 0.0035F},
    [4] = {2, 0.78F, 0.58F, 0.12F, 0.0050F}, [3] = {2, 0.60F, 0.52F, 0.14F, 0.0070F},
    [2] = {2, 0.44F, 0.42F, 0.16F, 0.0100F}, [1] = {1, 0.44F, 0, 0.24F, 0.0140F},
    [0] = {1, 0.20F, 0, 0.16F, 0.0180F},
};

struct patch gullies_reach(struct patch patch) {
    return patch_pad(patch, NODES_A_ROUND * styles[patch.level].rounds + 1);
}

/* Pushed about, or crests and troughs would keep to the lines of the lattice. */
static float *refine_heights(struct job *job, const struct geography *geography,
                             const struct ground *parent, struct patch patch) {
    const float drift = styles[patch.level].drift;
    if (drift == 0)
        return patch_refine(job, parent->height, parent->patch, patch);
    float *moved = patch_allocate(job, patch);
    const struct job_mark mark = job_mark(job);
    const float *east = patch_smooth_noise(job, patch, geography->keys.east, drift);
    const float *south = patch_smooth_noise(job, patch, geography->keys.south, drift);
    const struct patch padded = patch_pad(patch, 1);
    const float *straight = patch_refine(job, parent->height, parent->patch, padded);
    for (size_t j = 0; j < patch.height; j++)
        gully_kernels(job->host->kernels)
            ->drift(moved + j * patch.width, east + j * patch.width, south + j * patch.width,
                    straight + (j + 1) * padded.width + 1, padded.width,
                    size_round_up(patch.width, KERNEL_LANES));
    job_rewind(job, mark);
    return moved;
}

/* Rows are worked as one run, end to end. What that spoils at the sides creeps inward no faster
 * than the margin allows for. */
static void rain(struct job *job, struct rainfall *rainfall, struct patch patch, size_t rounds) {
    const struct gully_kernels *kernels = gully_kernels(job->host->kernels);
    for (size_t round = 0, skipped = 0; round < rounds; round++) {
        job_spend(job, ROUND_WORK * patch_size(patch));
        skipped += patch.width + 1;
        kernels->shed(rainfall, skipped, patch_size(patch) - skipped);
        skipped += patch.width + 1;
        kernels->wear(rainfall, skipped, patch_size(patch) - skipped);
        float *const unused = rainfall->height;
        rainfall->height = rainfall->worn;
        rainfall->worn = unused;
    }
}

void gullies_cut(struct job *job, const struct geography *geography, const struct ground *parent,
                 struct ground *ground) {
    const struct gully_kernels *kernels = gully_kernels(job->host->kernels);
    const struct patch patch = ground->patch, wide = gullies_reach(patch);
    const struct level_style *style = &styles[patch.level];
    const float spacing = (float)patch_spacing(patch);
    ground->height = patch_allocate(job, patch);
    ground->relief = patch_allocate(job, patch);

    const struct job_mark mark = job_mark(job);
    struct rainfall rainfall = {.stride = wide.width,
                                .spacing = spacing,
                                .wear = style->wear *
                                        (0.6F + 0.8F * (float)geography->settings.erosion)};
    rainfall.height = refine_heights(job, geography, parent, wide);
    rainfall.relief = patch_refine(job, parent->relief, parent->patch, wide);
    rainfall.worn = patch_allocate(job, wide);
    rainfall.water = patch_allocate(job, wide);
    rainfall.shed = patch_allocate(job, wide);
    kernels->prepare(&rainfall, style->bumps, style->least_bumps, patch_size(wide));
    patch_roughen(job, rainfall.height, wide,
                  (struct roughness){geography->keys.bumps, spacing, .scale = rainfall.worn});
    rain(job, &rainfall, wide, style->rounds);
    for (size_t j = 0, to = 0; j < patch.height; j++, to += patch.width)
        kernels->finish(
            &rainfall, patch_index(wide, patch.column, patch.row + (int64_t)j),
            &(struct gully_row){ground->height + to, ground->relief + to, ground->moisture + to},
            DAMP_IN_GULLIES * kernel_minimum(spacing / 64, 1), patch.width);
    job_rewind(job, mark);
}
