#include "generators/world/map.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/draw/ramp.h"
#include "generators/draw/resample.h"
#include "generators/model/field_kernels.h"
#include "generators/world/biome_kernels.h"
#include "generators/world/map_water.h"
#include "generators/world/samples.h"

#include <math.h>

enum { MARGIN = 1, PIXEL_WORK = 20, GRAIN_LEVELS = 6 };

#define BANK_WIDTH 2.6F /* in metres */

struct painting {
    const struct picture *picture;
    struct world world;
    struct map_style style;
    float softness[BIOME_MEASURES];
};

/* Mottling of about equal strength at the few finest scales, so that level ground is no blank. */
static float *make_grain(struct job *job, struct patch patch, uint64_t key, int levels) {
    float *grain = levels > 1
                       ? patch_refine(job, make_grain(job, patch_parent(patch), key, levels - 1),
                                      patch_parent(patch), patch)
                       : patch_allocate_zeroed(job, patch);
    patch_roughen(job, grain, patch, (struct roughness){key, .amplitude = 0.27F});
    return grain;
}

static const float *to_pixels(struct job *job, float *plane, const struct window *window,
                              struct resampling resampling) {
    const struct layer field = {.kind = LAYER_FIELD,
                                .width = window->width,
                                .height = window->height,
                                .samples = {SAMPLE_FLOAT32, .data = plane}};
    return resample_layer(job, &field, resampling).samples.data;
}

static struct map_planes gather_planes(struct job *job, const struct painting *painting,
                                       const struct window *window,
                                       struct continent_list *continents) {
    const size_t scale = painting->picture->scale;
    const struct resampling resampling = {scale, resample_margin(MARGIN, scale),
                                          .pixel_margin = MARGIN};
    const struct window padded = window_pad(*window, resampling.sample_margin);
    const struct ground ground = ground_sample(job, &painting->world.geography, &padded);
    *continents = ground.continents;
    struct map_planes planes = {.stride = window->width * scale + 2 * MARGIN};
    planes.height = to_pixels(job, ground.height, &padded, resampling);
    planes.shore = to_pixels(job, ground.shore, &padded, resampling);
    planes.relief = to_pixels(job, ground.relief, &padded, resampling);
    planes.temperature = to_pixels(job, ground.temperature, &padded, resampling);
    planes.moisture = to_pixels(job, ground.moisture, &padded, resampling);

    const struct patch pixels = {
        ground.patch.column * (int64_t)scale + (int64_t)(resampling.sample_margin * scale),
        ground.patch.row * (int64_t)scale + (int64_t)(resampling.sample_margin * scale),
        window->width * scale, window->height * scale, ground.patch.level};
    planes.grain =
        painting->style.grain == 0
            ? patch_allocate_zeroed(job, patch_pad(pixels, MARGIN))
            : make_grain(job, patch_pad(pixels, MARGIN),
                         hash_purpose(painting->world.geography.seed, "grain"), GRAIN_LEVELS);
    return planes;
}

/* Whether the sea touches no pixel of the block, whatever the gradient of the shore. */
static bool is_inland(const struct job *job, const struct map_planes *planes, size_t height) {
    const struct field_span shore =
        field_kernels(job->host->kernels)
            ->span(planes->shore, planes->stride * (height + 2 * MARGIN));
    return shore.lowest > MAP_TIDE && 2 * shore.lowest > shore.highest;
}

static void paint_land(struct job *job, const struct painting *painting,
                       const struct map_planes *planes, size_t start,
                       const struct color_row *colors, float *temperature) {
    const struct map_kernels *kernels = map_kernels(job->host->kernels);
    const size_t width = planes->stride - 2 * MARGIN;
    const struct biome_inputs inputs = {{temperature, planes->moisture + start,
                                         planes->height + start, planes->relief + start,
                                         planes->shore + start}};
    job_spend(job, (PIXEL_WORK + painting->world.biomes->legend.count / 2) * width);
    kernels->cool(temperature, planes, start, width);
    biome_kernels(job->host->kernels)
        ->blend(colors, painting->world.biomes, &inputs, painting->softness, width);
    kernels->shade(colors, planes, start, &painting->style, width);
}

static void paint_block(struct job *job, const struct block *block, const void *context) {
    const struct painting *painting = context;
    const struct picture *picture = painting->picture;
    const struct map_kernels *kernels = map_kernels(job->host->kernels);
    const size_t width = block->window.width * picture->scale,
                 height = block->window.height * picture->scale;
    struct sketch sketch = {job, .window = block->window, .scale = picture->scale, .smooth = true};
    const struct map_planes planes =
        gather_planes(job, painting, &block->window, &sketch.continents);
    const struct ink ink = map_water_ink(sketch, &planes, painting->style.bank);
    const bool inland = is_inland(job, &planes, height);

    const struct color_row colors = ramp_allocate_row(job, width);
    float *temperature = JOB_ARRAY(job, float, width);
    for (size_t row = 0; row < height; row++) {
        const size_t start = (row + MARGIN) * planes.stride + MARGIN,
                     cell = row * sketch_stride(&sketch);
        uint32_t *pixels = picture_pixel_row(picture, block->row * picture->scale + row) +
                           block->column * picture->scale;
        paint_land(job, painting, &planes, start, &colors, temperature);
        kernels->wet(&colors, planes.grain + start,
                     &(struct ink){ink.cover + cell, ink.inward + cell, ink.depth + cell},
                     &painting->style, width);
        if (inland)
            kernels->pack(pixels, &colors, width);
        else
            kernels->flood(pixels, &colors, &planes, start, ink.cover + cell, &painting->style,
                           width);
    }
}

static struct map_color split_color(uint32_t color) {
    return (struct map_color){(float)(color >> 16), (float)(color >> 8 & 255),
                              (float)(color & 255)};
}

void map_paint(struct job *job, struct picture *picture, struct map_legend legend) {
    const struct order *order = &picture->scene->order;
    struct painting painting = {picture,
                                .world = world_create(job, order->parameters, order->seed)};
    struct biome_table biomes = *painting.world.biomes;
    biomes.legend = legend.biomes;
    painting.world.biomes = &biomes;
    const float pixel = (float)picture->pixel_size;
    painting.style = (struct map_style){
        .pixel_size = pixel,
        /* A distant view has lost its steepest detail, so the map makes up for it. */
        .exaggeration = (float)maths_clamp(maths_pow(pixel / 12, 0.36), 1.5, 60),
        .grain = (float)maths_clamp(0.16 * maths_pow(pixel, -0.25) - 0.06, 0, 0.11),
        .sky = (float)maths_clamp(maths_pow(pixel / 16, -0.5), 0, 1),
        .bank = pixel < BANK_WIDTH ? BANK_WIDTH / pixel : 0,
        .ocean = split_color(legend.biomes.entries[BIOME_OCEAN].color),
        .lake = split_color(legend.lake),
        .river = split_color(legend.river)};

    /* Biomes blend over the same few dozen pixels at every zoom. */
    const float far = (float)maths_clamp(maths_pow(pixel / 512, 0.33), 0.05, 1.3);
    painting.softness[MEASURE_TEMPERATURE] = 1.8F * far;
    painting.softness[MEASURE_MOISTURE] = 0.075F * far;
    painting.softness[MEASURE_ELEVATION] = 2 * far;
    painting.softness[MEASURE_SLOPE] = 0.015F + 0.18F * far;
    painting.softness[MEASURE_SHORE] = 4 + 0.25F * kernel_minimum(pixel, 64);
    picture->canvas.grainy = true;
    window_for_scaled_blocks(job, picture->window, picture->scale, paint_block, &painting);
}
