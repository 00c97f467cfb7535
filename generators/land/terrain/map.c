#include "generators/land/terrain/map.h"

#include "generators/draw/crowns.h"
#include "generators/draw/relief.h"
#include "generators/land/terrain/bands.h"
#include "generators/land/terrain/blend.h"
#include "generators/land/terrain/ground.h"
#include "generators/land/terrain/objects.h"

#include <math.h>

/* For ground across the waterline from a biome that names no shore. */
enum { PLAIN_WATER = 0x5aa9c4, PLAIN_SAND = 0xe0d3a2 };
enum { CHANNELS = 3, PIXEL_WORK = 4 };

/* What a biome looks like on one side of the waterline. */
static uint32_t color_of(const struct terrain_biomes *biomes, const struct legend *legend,
                         size_t biome, bool wet) {
    const terrain_biome_index shown = terrain_biomes_at(biomes, (terrain_biome_index)biome, wet);
    const uint32_t plain = wet ? PLAIN_WATER : PLAIN_SAND;
    return biomes->rows[shown].is_sea == wet ? legend->entries[shown].color : plain;
}

/* Land has sharp borders, and the colours of water run into each other. */
struct coats {
    uint32_t land[TERRAIN_MOST_REGIONS];
    const struct terrain_channel *water[CHANNELS]; /* blue first */
};

static struct coats coats_of(struct job *job, const struct terrain_blend *blend,
                             const struct terrain_biomes *biomes, const struct legend *legend) {
    struct coats coats = {0};
    for (size_t i = 0; i < legend->count; i++)
        coats.land[i] = color_of(biomes, legend, i, false);
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        float values[TERRAIN_MOST_REGIONS];
        for (size_t i = 0; i < legend->count; i++)
            values[i] = (float)(color_of(biomes, legend, i, true) >> 8 * channel & 255);
        coats.water[channel] = terrain_blend_channel(job, blend, values);
    }
    return coats;
}

/* How much of each pixel is under water, going by the slope through it. */
static void find_wetness(float *wetness, const float *heights, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float *height = heights + i;
        const float fall =
            fabsf(height[1] - height[-1]) + fabsf(height[stride] - *(height - stride));
        wetness[i] = 4 * fabsf(*height) >= fall ? (float)(*height < 0) : 0.5F - 2 * *height / fall;
    }
}

static void paint_biomes(struct job *job, struct picture *picture) {
    const struct scene *scene = picture->scene;
    const struct terrain_parameters *terrain = scene->order.parameters;
    const struct layer *elevation = &scene->layers[TERRAIN_ELEVATION];
    const struct legend *legend = &scene->layers[TERRAIN_REGION].legend;
    const struct terrain_blend *blend =
        terrain_blend_create(job, terrain, scene->order.seed, &picture->window, picture->scale);
    const struct coats coats = coats_of(job, blend, terrain->biomes.parsed, legend);
    const size_t width = picture->canvas.width;
    const struct color_row colors = ramp_allocate_row(job, width);
    float *const mixed[CHANNELS] = {colors.blue, colors.green, colors.red};
    float *wetness = JOB_ARRAY(job, float, width);
    for (size_t row = 0; row < picture->canvas.height; row++) {
        job_spend(job, PIXEL_WORK * width);
        uint32_t *pixels = picture_pixel_row(picture, row);
        terrain_blend_colors(blend, row, coats.land, pixels);
        find_wetness(wetness, picture_field_row(picture, elevation, row), elevation->width, width);
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            const float *water = terrain_channel_row(job, coats.water[channel], row);
            for (size_t i = 0; i < width; i++)
                mixed[channel][i] =
                    kernel_mix((float)(pixels[i] >> 8 * channel & 255), water[i], wetness[i]);
        }
        paint_kernels(job->host->kernels)->pack(pixels, &colors, width);
    }
    relief_shade(job, picture, elevation);
}

void terrain_paint_map(struct job *job, struct picture *picture) {
    const struct terrain_parameters *terrain = picture->scene->order.parameters;
    const struct layer *layers = picture->scene->layers, *elevation = &layers[TERRAIN_ELEVATION];
    if (terrain->regions == TERRAIN_BANDS)
        relief_paint_map(
            job, picture, elevation,
            bands_ramp(job, terrain->bands.parsed, &layers[TERRAIN_REGION].legend, elevation));
    else
        paint_biomes(job, picture);
}

void terrain_paint_objects(struct job *job, const struct picture *picture) {
    const struct order *order = &picture->scene->order;
    const struct terrain_species *species = &terrain_regions_of(order->parameters)->species;
    if (picture->window.step > order->generator->layers[TERRAIN_OBJECTS].max_step)
        return;
    const int64_t reach = crowns_reach(picture, (int32_t)ceil(species->widest * FEATURE_PARTS),
                                       (int32_t)ceil(species->tallest * FEATURE_PARTS));
    const struct terrain_objects objects = terrain_objects_in(
        job, order->parameters, order->seed, poisson_box_of(&picture->window, reach));
    crowns_paint(job, picture, objects.items, objects.count,
                 &picture->scene->layers[TERRAIN_OBJECTS].legend);
}
