#include "generators/world/ground.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/world/bedrock.h"
#include "generators/world/ground_kernels.h"
#include "generators/world/valleys.h"

enum { LANES = 8, NODE_WORK = 16 };

/* What each level adds, as slopes: shares of the local relief, and a floor for level ground. */
struct level_style {
    float gullies, crests, bumps, least_bumps, coast;
};

static const struct level_style styles[GEOGRAPHY_SOLVED_LEVEL] = {
    [8] = {0.34F, 0.30F, 0.16F, 0.0010F, 0.50F}, [7] = {0.50F, 0.34F, 0.14F, 0.0014F, 0.48F},
    [6] = {0.52F, 0.30F, 0.12F, 0.0020F, 0.44F}, [5] = {0.44F, 0.26F, 0.10F, 0.0030F, 0.40F},
    [4] = {0.34F, 0.20F, 0.10F, 0.0045F, 0.34F}, [3] = {0.24F, 0.16F, 0.10F, 0.0070F, 0.28F},
    [2] = {0.16F, 0.12F, 0.10F, 0.0100F, 0.22F}, [1] = {0.10F, 0.08F, 0.10F, 0.0130F, 0.16F},
    [0] = {0.06F, 0.05F, 0.09F, 0.0160F, 0.10F},
};

static struct gully_recipe write_recipe(const struct geography *geography, struct patch patch) {
    const struct level_style *style = &styles[patch.level];
    const float erosion = 0.3F + 1.4F * (float)geography->settings.erosion;
    return (struct gully_recipe){.spacing = (float)patch_spacing(patch),
                                 .gullies = style->gullies * kernel_minimum(erosion, 1.25F),
                                 .crests = style->crests,
                                 .bumps = style->bumps,
                                 .least_bumps = style->least_bumps};
}

static void cut_gullies(struct job *job, const struct geography *geography,
                        const struct ground *parent, struct ground *ground) {
    const struct ground_kernels *kernels = ground_kernels(job->host->kernels);
    const struct patch patch = ground->patch, padded = patch_pad(patch, 1);
    const struct gully_recipe recipe = write_recipe(geography, patch);
    const uint64_t key = hash_purpose(geography->seed, "gullies");
    ground->height = patch_allocate(job, patch);
    job_spend(job, NODE_WORK * patch_size(patch));

    const struct job_mark mark = job_mark(job);
    const float *smooth = patch_refine(job, parent->height, parent->patch, padded);
    struct patch cells = patch;
    cells.width += GULLY_CELL;
    float *across = JOB_ARRAY(job, float, patch.width);
    for (size_t i = 0; i < patch.width; i++)
        across[i] = (float)integer_floor_modulo(patch.column + (int64_t)i, GULLY_CELL);
    struct gully_row row = {.stride = padded.width,
                            .across = across,
                            .cell_names = patch_column_names(job, cells, key, GULLY_CELL_BITS),
                            .column_names = patch_column_names(job, patch, ~key, 0)};
    for (size_t j = 0; j < patch.height; j++) {
        const int64_t y = patch.row + (int64_t)j, down = integer_floor_modulo(y, GULLY_CELL);
        row.smooth = smooth + (j + 1) * padded.width + 1;
        row.height = ground->height + j * patch.width;
        row.relief = ground->relief + j * patch.width;
        row.moisture = ground->moisture + j * patch.width;
        row.down = (float)down;
        row.north_name = patch_row_name(patch, key, y - down);
        row.south_name = patch_row_name(patch, key, y - down + GULLY_CELL);
        row.name = patch_row_name(patch, ~key, y);
        kernels->cut_gullies(&row, &recipe, patch.width);
    }
    job_rewind(job, mark);
}

static struct ground refine(struct job *job, const struct geography *geography,
                            const struct ground *parent, struct patch patch) {
    const struct ground_kernels *kernels = ground_kernels(job->host->kernels);
    const float spacing = (float)patch_spacing(patch);
    const struct outline coarse = {parent->patch, .temperature = parent->temperature,
                                   .moisture = parent->moisture};
    struct outline climate = {.patch = patch};
    outline_refine_climate(job, geography, &coarse, &climate);
    struct ground ground = {patch, .temperature = climate.temperature, .moisture = climate.moisture,
                            .continents = parent->continents};
    ground.relief = patch_refine(job, parent->relief, parent->patch, patch);
    ground.shore = patch_refine(job, parent->shore, parent->patch, patch);
    patch_roughen(job, ground.shore, patch,
                  (struct roughness){hash_purpose(geography->seed, "shore"),
                                     styles[patch.level].coast * spacing, .new_nodes = true});
    cut_gullies(job, geography, parent, &ground);
    kernels->meet_sea(ground.height, ground.shore, ground.relief, patch_size(patch));
    valleys_carve(job, &ground);
    kernels->follow_height(ground.shore, ground.height, spacing, patch_size(patch));
    return ground;
}

/* Its patch may be wider than was asked for: kernels are slow on part of a vector. */
static struct ground sample_lattice(struct job *job, const struct geography *geography,
                                    struct patch patch) {
    if (patch.level >= GEOGRAPHY_SOLVED_LEVEL)
        return bedrock_sample(job, geography, patch);
    patch.width = size_round_up(patch.width, LANES);
    const struct ground parent = sample_lattice(job, geography, patch_parent(patch_pad(patch, 1)));
    return refine(job, geography, &parent, patch);
}

struct ground ground_sample(struct job *job, const struct geography *geography,
                            const struct window *window) {
    const struct patch under = patch_under(window, __builtin_ctzll((uint64_t)window->step));
    const bool on_lattice = window->x % window->step == 0 && window->y % window->step == 0;
    struct ground ground = sample_lattice(job, geography, patch_pad(under, on_lattice ? 0 : 2));
    float *const planes[] = {ground.height, ground.shore, ground.relief, ground.temperature,
                             ground.moisture};
    float **const results[] = {&ground.height, &ground.shore, &ground.relief, &ground.temperature,
                               &ground.moisture};
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        if (on_lattice)
            patch_narrow(planes[i], ground.patch, under.width);
        else
            *results[i] = patch_shift(job, planes[i], ground.patch, window);
    ground.patch = under;
    if (!on_lattice)
        ground_kernels(job->host->kernels)
            ->meet_sea(ground.height, ground.shore, ground.relief, patch_size(under));
    return ground;
}
