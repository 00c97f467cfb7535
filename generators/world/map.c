#include "generators/world/map.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/draw/ramp.h"
#include "generators/draw/resample.h"
#include "generators/world/biome_kernels.h"
#include "generators/world/map_kernels.h"
#include "generators/world/samples.h"
#include "generators/world/sketch.h"

#include <math.h>

enum { MARGIN = 1, PIXEL_WORK = 30, GRAIN_LEVELS = 4 };

#define STRETCH 1.3F       /* in pixels, as are the next two */
#define FAINTEST_RIVER 0.005F /* its true width */
#define MOST_WIDENING 1.3F

struct painting {
    const struct picture *picture;
    struct world world;
    struct map_style style;
    float sharpness[BIOME_MEASURES];
};

struct inking {
    const struct sketch *sketch;
    struct ink ink;
};

/* Far rivers are drawn wider than they are, by less and less down to the faintest, so they taper. */
static void ink_river(const struct reach *reach, const struct stretch *stretch, void *context) {
    const struct inking *inking = context;
    const float cell = sketch_cell_size(inking->sketch);
    const float size = (reach_width_for(reach->flow) - reach_width_for(0)) / cell;
    const float widening = kernel_clamp(6 * (sqrtf(size) - sqrtf(FAINTEST_RIVER)), 0, MOST_WIDENING);
    struct stretch drawn = *stretch;
    drawn.half_width += widening / 2 * kernel_clamp(1.15F - stretch->half_width, 0, 1);
    water_kernels(inking->sketch->job->host->kernels)->ink(&inking->ink, &drawn);
}

static void ink_lake(const struct lake *lake, struct cell_area area, const float *distances,
                     void *context) {
    const struct inking *inking = context;
    (void)lake;
    for (size_t row = area.north; row < area.south; row++) {
        const size_t start = row * area.stride + area.west;
        map_kernels(inking->sketch->job->host->kernels)
            ->ink_lake(inking->ink.cover + start, inking->ink.inward + start, distances + start,
                       area.east - area.west);
    }
}

static struct ink ink_water(struct sketch sketch) {
    struct inking inking = {.sketch = &sketch};
    inking.ink.cover = sketch_allocate(&sketch, 0);
    inking.ink.inward = sketch_allocate(&sketch, 0);
    const float faintest = reach_width_for(0) + FAINTEST_RIVER * sketch_cell_size(&sketch);
    sketch.radius = 0.5F + MOST_WIDENING / 2;
    sketch_rivers(&sketch, reach_flow_for(faintest), STRETCH, ink_river, &inking);
    sketch.radius = MAP_SHALLOWS;
    sketch_lakes(&sketch, ink_lake, &inking);
    return inking.ink;
}

/* Mottling of about equal strength at the few finest scales, so that level ground is no blank. */
static float *make_grain(struct job *job, struct patch patch, uint64_t key, int levels) {
    float *grain = levels > 1 ? patch_refine(job, make_grain(job, patch_parent(patch), key, levels - 1),
                                             patch_parent(patch), patch)
                              : patch_allocate_zeroed(job, patch);
    patch_roughen(job, grain, patch, (struct roughness){key, .amplitude = 0.3F});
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
                                       const struct window *window, struct continent_list *continents) {
    const size_t scale = painting->picture->scale;
    const struct resampling resampling = {scale, resample_margin(MARGIN, scale), .pixel_margin = MARGIN};
    const struct window padded = window_pad(*window, resampling.sample_margin);
    const struct ground ground = ground_sample(job, &painting->world.geography, &padded);
    *continents = ground.continents;
    struct map_planes planes = {.stride = window->width * scale + 2 * MARGIN};
    planes.height = to_pixels(job, ground.height, &padded, resampling);
    planes.shore = to_pixels(job, ground.shore, &padded, resampling);
    planes.relief = to_pixels(job, ground.relief, &padded, resampling);
    planes.temperature = to_pixels(job, ground.temperature, &padded, resampling);
    planes.moisture = to_pixels(job, ground.moisture, &padded, resampling);

    const struct patch pixels = {ground.patch.column * (int64_t)scale + (int64_t)(resampling.sample_margin * scale),
                                 ground.patch.row * (int64_t)scale + (int64_t)(resampling.sample_margin * scale),
                                 window->width * scale, window->height * scale, ground.patch.level};
    planes.grain = make_grain(job, patch_pad(pixels, MARGIN),
                              hash_purpose(painting->world.geography.seed, "grain"), GRAIN_LEVELS);
    return planes;
}

static void paint_block(struct job *job, const struct block *block, const void *context) {
    const struct painting *painting = context;
    const struct picture *picture = painting->picture;
    const struct map_kernels *kernels = map_kernels(job->host->kernels);
    struct sketch sketch = {job, .window = block->window, .scale = picture->scale, .smooth = true};
    const struct map_planes planes = gather_planes(job, painting, &block->window, &sketch.continents);
    const struct ink ink = ink_water(sketch);

    const size_t width = block->window.width * picture->scale;
    const struct color_row colors = ramp_allocate_row(job, width);
    float *temperature = JOB_ARRAY(job, float, width);
    for (size_t row = 0; row < block->window.height * picture->scale; row++) {
        job_spend(job, PIXEL_WORK * width);
        const size_t start = (row + MARGIN) * planes.stride + MARGIN, cell = row * sketch_stride(&sketch);
        const struct biome_inputs inputs = {{temperature, planes.moisture + start, planes.height + start,
                                             planes.relief + start, planes.shore + start}};
        kernels->cool(temperature, &planes, start, width);
        biome_kernels(job->host->kernels)
            ->blend(&colors, painting->world.biomes, &inputs, painting->sharpness, width);
        kernels->shade(&colors, &planes, start, &painting->style, width);
        kernels->flood(picture_pixel_row(picture, block->row * picture->scale + row) +
                           block->column * picture->scale,
                       &colors, &planes, start, &(struct ink){ink.cover + cell, ink.inward + cell},
                       &painting->style, width);
    }
}

static struct map_color split_color(uint32_t color) {
    return (struct map_color){(float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255)};
}

void map_paint(struct job *job, struct picture *picture) {
    const struct order *order = &picture->scene->order;
    struct painting painting = {picture, .world = world_create(job, order->parameters, order->seed)};
    const struct legend_entry *legend = painting.world.biomes->legend.entries;
    const float pixel = (float)picture->pixel_size;
    painting.style = (struct map_style){
        .pixel_size = pixel,
        /* A distant view has lost its steepest detail, so the map makes up for it. */
        .exaggeration = (float)maths_clamp(maths_pow(pixel / 12, 0.36), 1.25, 40),
        .grain = (float)maths_clamp(0.1 * maths_pow(pixel, -0.22), 0, 0.1),
        .ocean = split_color(legend[BIOME_OCEAN].color),
        .lake = split_color(legend[BIOME_LAKE].color),
        .river = split_color(legend[BIOME_RIVER].color)};

    /* Biomes blend over the same few dozen pixels at every zoom. */
    const float softness = (float)maths_clamp(maths_pow(pixel / 512, 0.33), 0.05, 1.3);
    painting.sharpness[MEASURE_TEMPERATURE] = 1 / (3.6F * softness);
    painting.sharpness[MEASURE_MOISTURE] = 1 / (0.15F * softness);
    painting.sharpness[MEASURE_ELEVATION] = 1 / (4 * softness);
    painting.sharpness[MEASURE_SLOPE] = 1 / 0.22F;
    painting.sharpness[MEASURE_SHORE] = 1 / (8 + 0.5F * pixel);
    picture->canvas.grainy = true;
    window_for_blocks(job, picture->window, paint_block, &painting);
}
