#include "generators/continent/outline.h"

#include "generators/algo/fractal.h"
#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/base/maths.h"
#include "generators/continent/outline_kernels.h"

#include <math.h>

enum { NODE_WORK = 30, SHADOW_NODES = 10 };

#define REGION_REACH 1.9         /* from the middle of its square, in pitches */
#define CLIMATE_WAVELENGTH 1.7e6 /* in metres, whatever the size of the continents */
#define FULL_HEIGHT_PITCH 1.5e5  /* on smaller land masses, mountains are lower */
#define SHORE_ROUGHNESS 1.15F    /* of the spacing */

/* In spacings: farther out than the roughness of all finer levels can undo. */
#define STRAIT_SHORE (-1.6F)

struct noise_source {
    const char *purpose;
    enum noise_type type;
    double wavelength; /* in pitches; 0 for that of the climate */
    int64_t octaves;
    double gain;
};

static const struct noise_source sources[OUTLINE_NOISES] = {
    [NOISE_OF_WARP_EAST] = {"warp east", NOISE_PERLIN, 1.1, 6, 0.6},
    [NOISE_OF_WARP_SOUTH] = {"warp south", NOISE_PERLIN, 1.1, 6, 0.6},
    [NOISE_OF_OCEANS] = {"oceans", NOISE_PERLIN, 30, 4, 0.78},
    [NOISE_OF_LAND] = {"land", NOISE_SIMPLEX, 2.1, 2, 0.7},
    [NOISE_OF_COAST] = {"coast", NOISE_PERLIN, 0.3, 4, 0.84},
    [NOISE_OF_RUGGEDNESS] = {"ruggedness", NOISE_PERLIN, 0.7, 2, 0.5},
    [NOISE_OF_CHAINS] = {"chains", NOISE_SIMPLEX, 1.25, 1, 0.5},
    [NOISE_OF_HILLS] = {"hills", NOISE_PERLIN, 0.3, 4, 0.6},
    [NOISE_OF_WARMTH] = {"warmth", NOISE_PERLIN, 0, 5, 0.62},
    [NOISE_OF_RAIN] = {"rain", NOISE_PERLIN, 0, 6, 0.8},
};

static struct fractal_sampler *start_noise(struct job *job, const struct geography *geography,
                                           const struct noise_source *source,
                                           const struct window *window) {
    struct fractal *fractal = JOB_NEW(job, struct fractal);
    *fractal = (struct fractal){
        .type = source->type,
        .interpolation = NOISE_QUINTIC,
        .wavelength =
            source->wavelength > 0 ? source->wavelength * geography->pitch : CLIMATE_WAVELENGTH,
        .octaves = source->octaves,
        .lacunarity = 2.07, /* so that the lattices of the octaves never line up */
        .gain = source->gain};
    return fractal_sampler_create(job, fractal, hash_purpose(geography->seed, source->purpose),
                                  window);
}

static struct region_axis locate(const struct geography *geography, int64_t position) {
    const double pitches = (double)position / geography->pitch, square = floor(pitches);
    return (struct region_axis){(int32_t)square, (float)(pitches - square)};
}

/* The bias that gives a share of land, measured over many seeds. */
static float land_bias(const struct geography_settings *settings) {
    static const double bias_by_tenth[] = {-0.3, -0.088, 0.013, 0.09, 0.162, 0.237, 0.322, 0.427};
    const double tenths = settings->land * 10;
    const size_t below = size_minimum((size_t)tenths, COUNT_OF(bias_by_tenth) - 2);
    return kernel_mix((float)bias_by_tenth[below], (float)bias_by_tenth[below + 1],
                      (float)(tenths - (double)below));
}

static struct outline_recipe write_recipe(const struct geography *geography) {
    const struct geography_settings *settings = &geography->settings;
    return (struct outline_recipe){
        .key = (uint32_t)hash_purpose(geography->seed, "regions"),
        .pitch = (float)geography->pitch,
        .land_bias = land_bias(settings),
        .islands = (float)settings->islands,
        .mountains = (float)settings->mountains,
        .height = (float)sqrt(maths_clamp(geography->pitch / FULL_HEIGHT_PITCH, 0, 1)),
        .temperature = (float)settings->temperature,
        .moisture = (float)settings->moisture,
        .variety = (float)settings->climate_variety};
}

static struct outline allocate_outline(struct job *job, struct patch patch) {
    struct outline outline = {.patch = patch};
    outline.shore = patch_allocate(job, patch);
    outline.uplift = patch_allocate(job, patch);
    outline.temperature = patch_allocate(job, patch);
    outline.moisture = patch_allocate(job, patch);
    return outline;
}

/* All but the rain shadow. */
static struct outline compute_points(struct job *job, const struct geography *geography,
                                     struct patch patch) {
    const struct outline_kernels *kernels = outline_kernels(job->host->kernels);
    const struct outline_recipe recipe = write_recipe(geography);
    struct outline outline = allocate_outline(job, patch);
    int32_t *owner_x = JOB_ARRAY(job, int32_t, 2 * patch_size(patch));
    int32_t *owner_y = owner_x + patch_size(patch);
    outline.ownership = (struct ownership){patch, owner_x, owner_y};

    const struct job_mark mark = job_mark(job);
    struct window window = patch_window(patch);
    window.x += geography->home_x;
    window.y += geography->home_y;
    struct fractal_sampler *samplers[OUTLINE_NOISES];
    for (size_t i = 0; i < OUTLINE_NOISES; i++)
        samplers[i] = start_noise(job, geography, &sources[i], &window);
    struct region_axis *columns = JOB_ARRAY(job, struct region_axis, patch.width);
    for (size_t i = 0; i < patch.width; i++)
        columns[i] = locate(geography, window_column_x(&window, i));

    for (size_t j = 0, start = 0; j < patch.height; j++, start += patch.width) {
        job_spend(job, NODE_WORK * patch.width);
        struct outline_row row = {.owner_x = owner_x + start,
                                  .owner_y = owner_y + start,
                                  .shore = outline.shore + start,
                                  .uplift = outline.uplift + start,
                                  .temperature = outline.temperature + start,
                                  .moisture = outline.moisture + start};
        for (size_t i = 0; i < OUTLINE_NOISES; i++)
            row.noise[i] = fractal_sampler_next_row(samplers[i]);
        kernels->divide(&row, columns, locate(geography, window_row_y(&window, j)), recipe.key,
                        patch.width);
        kernels->shape(&row, &recipe, patch.width);
    }
    job_rewind(job, mark);
    return outline;
}

static struct patch extend_upwind(struct patch patch, enum wind wind, size_t nodes) {
    patch.column -= wind == WIND_WEST ? (int64_t)nodes : 0;
    patch.row -= wind == WIND_NORTH ? (int64_t)nodes : 0;
    patch.width += wind == WIND_WEST || wind == WIND_EAST ? nodes : 0;
    patch.height += wind == WIND_NORTH || wind == WIND_SOUTH ? nodes : 0;
    return patch;
}

static struct outline compute(struct job *job, const struct geography *geography,
                              struct patch patch) {
    const struct outline_kernels *kernels = outline_kernels(job->host->kernels);
    const enum wind wind = geography->settings.wind;
    const int levels_up = patch.level - geography->outline_level;
    const size_t reach = (size_t)SHADOW_NODES >> levels_up;
    const struct outline wide =
        compute_points(job, geography, patch_pad(extend_upwind(patch, wind, reach), 1));
    const ptrdiff_t line = (ptrdiff_t)wide.patch.width;
    const ptrdiff_t upwind[] = {
        [WIND_WEST] = -1, [WIND_NORTH] = -line, [WIND_EAST] = 1, [WIND_SOUTH] = line};
    for (size_t j = 0; j < patch.height; j++) {
        const size_t start = patch_index(wide.patch, patch.column, patch.row + (int64_t)j);
        kernels->cast_shadow(wide.moisture + start, wide.uplift + start, upwind[wind], reach,
                             patch.width);
        if (levels_up == 0)
            kernels->part(wide.shore + start, wide.ownership.x + start, wide.ownership.y + start,
                          wide.patch.width, STRAIT_SHORE * (float)patch_spacing(patch),
                          patch.width);
    }

    struct outline outline = {.patch = patch, .ownership = wide.ownership};
    outline.shore = patch_crop(job, wide.shore, wide.patch, patch);
    outline.uplift = patch_crop(job, wide.uplift, wide.patch, patch);
    outline.temperature = patch_crop(job, wide.temperature, wide.patch, patch);
    outline.moisture = patch_crop(job, wide.moisture, wide.patch, patch);
    return outline;
}

void outline_refine_climate(struct job *job, const struct geography *geography,
                            const struct outline *parent, struct outline *child) {
    /* Noise that shrinks more slowly than the spacing frays the biomes' borders at every scale. */
    const struct patch patch = child->patch;
    const float fray = sqrtf((float)integer_minimum(patch_spacing(patch), 2048) / 512);
    child->temperature = patch_refine(job, parent->temperature, parent->patch, patch);
    child->moisture = patch_refine(job, parent->moisture, parent->patch, patch);
    patch_roughen(job, child->temperature, patch,
                  (struct roughness){geography->keys.warm, .amplitude = 0.25F * fray});
    patch_roughen(job, child->moisture, patch,
                  (struct roughness){geography->keys.wet, .amplitude = 0.014F * fray});
}

struct outline outline_refine(struct job *job, const struct geography *geography,
                              const struct outline *parent, struct patch patch) {
    struct outline outline = {.patch = patch, .ownership = parent->ownership};
    outline.shore = patch_refine(job, parent->shore, parent->patch, patch);
    outline.uplift = patch_refine(job, parent->uplift, parent->patch, patch);
    outline_refine_climate(job, geography, parent, &outline);
    patch_roughen(
        job, outline.shore, patch,
        (struct roughness){geography->keys.shore,
                           SHORE_ROUGHNESS * (float)integer_minimum(patch_spacing(patch),
                                                                    1 << geography->outline_level),
                           .new_nodes = true});
    patch_roughen(job, outline.uplift, patch,
                  (struct roughness){geography->keys.uplift,
                                     patch.level < geography->outline_level ? 0.12F : 0.4F,
                                     .scale = outline.uplift});
    return outline;
}

struct outline outline_sample(struct job *job, const struct geography *geography,
                              struct patch patch) {
    if (patch.level >= geography->outline_level)
        return compute(job, geography, patch);
    const struct outline parent = outline_sample(job, geography, patch_parent(patch));
    return outline_refine(job, geography, &parent, patch);
}

struct patch outline_region_bounds(const struct geography *geography, struct region region,
                                   int level) {
    const double pitch = geography->pitch;
    const struct window corners = {
        .x = (int64_t)((region.x + 0.5 - REGION_REACH) * pitch) - geography->home_x,
        .y = (int64_t)((region.y + 0.5 - REGION_REACH) * pitch) - geography->home_y,
        .width = 2,
        .height = 2,
        .step = (int64_t)(2 * REGION_REACH * pitch)};
    return patch_under(&corners, level);
}
