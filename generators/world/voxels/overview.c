#include "generators/world/voxels/overview.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/world/voxels/country.h"

enum { LONGEST_SHADOW = 9, MARGIN = LONGEST_SHADOW }; /* in blocks, toward the south-east */
enum { SUN_RISE = 3 };                                /* levels for each of those */
enum { BLOCK_WORK = 50, PIXEL_WORK = 5 };

#define SHADOW 0.76F
#define CAVE_LIGHT 0.3F
#define GRAIN 0.06F
#define BIOME_TINT 0.4F /* of living ground, from near by */
#define SPECIES_TINT 0.6F
#define MURK 1.6F   /* the depth at which water hides half of its bed, in metres */
#define ABYSS 120.F /* and at which it is half as dark as it gets */
#define ABYSS_COLOR 0x0c1f3c

/* The highest block of each column that is not water: air stands for the floor of a cave. */
struct skyline {
    const struct columns *columns;
    int16_t *heights; /* water counts here */
    uint8_t *blocks;
    uint8_t *species; /* where the block is a plant's */
    uint8_t growing;  /* the species of the plant being built */
};

struct painting {
    const struct picture *picture;
    const struct legend_entry *blocks;
    const struct country *country;
    float slope_scale; /* from a difference in levels to a change in light */
    float tint;
};

struct color {
    float channels[3];
};

static void open_mouth(void *context, size_t column, int32_t low, int32_t high, enum block_id air) {
    const struct skyline *skyline = context;
    if (high >= skyline->columns->ground[column] && low < skyline->heights[column]) {
        skyline->heights[column] = (int16_t)low;
        skyline->blocks[column] = (uint8_t)air;
    }
}

static void raise_top(void *context, size_t column, int32_t low, int32_t high,
                      enum block_id block) {
    (void)low;
    const struct skyline *skyline = context;
    if (high > skyline->heights[column] ||
        (high == skyline->heights[column] && block > skyline->blocks[column])) {
        skyline->heights[column] = (int16_t)high;
        skyline->blocks[column] = (uint8_t)block;
        skyline->species[column] = skyline->growing;
    }
}

static struct skyline skyline_of(struct job *job, const struct country *country,
                                 const struct lot *lot) {
    const struct columns *columns = &lot->columns;
    const size_t count = columns->window.width * columns->window.height;
    struct skyline skyline = {.columns = columns};
    skyline.heights = job_copy(job, columns->surface, count * sizeof *skyline.heights);
    skyline.blocks = job_copy(job, columns->top, count);
    skyline.species = JOB_ARRAY(job, uint8_t, count);
    if (columns->window.step == 1)
        tunnels_dig_mouths(job, country->tunnels, columns, (struct sink){open_mouth, &skyline});
    for (size_t i = 0; i < lot->plants.count; i++) {
        skyline.growing = (uint8_t)lot->plants.items[i].entry;
        growth_build(job, &lot->plants.items[i], columns, (struct sink){raise_top, &skyline});
    }
    return skyline;
}

static struct color split(uint32_t color) {
    return (struct color){{(float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255)}};
}

static struct color mix(struct color from, struct color to, float share) {
    for (size_t i = 0; i < 3; i++)
        from.channels[i] = kernel_mix(from.channels[i], to.channels[i], share);
    return from;
}

/* Shade is lit by the sky, so it keeps more of its blue. */
static uint32_t lit(struct color color, float light) {
    const float lights[] = {light, kernel_mix(light, 1, 0.06F), kernel_mix(light, 1, 0.22F)};
    uint32_t packed = 0;
    for (size_t i = 0; i < 3; i++)
        packed = packed << 8 | (uint32_t)kernel_minimum(color.channels[i] * lights[i], 255);
    return packed;
}

static bool shows_water(const struct skyline *skyline, size_t i) {
    const struct columns *columns = skyline->columns;
    return columns->surface[i] > columns->ground[i] && skyline->heights[i] == columns->surface[i];
}

/* By how the species differs from the usual block, so that a colour given to the block still shows.
 */
static struct color tint_plant(struct color own, uint32_t usual, uint32_t species) {
    for (size_t i = 0; i < 3; i++)
        own.channels[i] *=
            kernel_mix(1, split(species).channels[i] / split(usual).channels[i], SPECIES_TINT);
    return own;
}

/* Water takes the red out of its bed first, so shallows over sand are turquoise. */
static struct color under_water(struct color bed, struct color water, float depth) {
    bed.channels[0] *= 0.55F;
    bed.channels[2] *= 1.25F;
    const struct color near = mix(bed, water, 0.35F + 0.65F * depth / (depth + MURK));
    return mix(near, split(ABYSS_COLOR), 0.55F * depth / (depth + ABYSS));
}

static struct color color_of(const struct painting *painting, const struct skyline *skyline,
                             size_t i) {
    const struct columns *columns = skyline->columns;
    const uint8_t block = skyline->blocks[i];
    const struct color own =
        split(painting->blocks[block == BLOCK_AIR ? BLOCK_STONE : block].color);
    if (shows_water(skyline, i)) {
        const float depth = (float)(columns->surface[i] - columns->ground[i]);
        return under_water(own, split(painting->blocks[columns->water[i]].color), depth);
    }
    const struct world *world = &painting->country->world;
    if (block >= BLOCK_TALL_GRASS)
        return tint_plant(own, blocks_legend.entries[block].color,
                          world->species->legend.entries[skyline->species[i]].color);
    const struct legend_entry *biomes = world->biomes->legend.entries;
    const bool living = block == BLOCK_GRASS || block == BLOCK_DRY_GRASS || block == BLOCK_MOSS;
    return living ? mix(own, split(biomes[columns->biomes[i]].color), painting->tint) : own;
}

static bool in_shadow(const struct skyline *skyline, size_t i) {
    const size_t toward_sun = skyline->columns->window.width + 1;
    bool hidden = false;
    for (size_t k = 1; k <= LONGEST_SHADOW; k++)
        hidden |= skyline->heights[i - k * toward_sun] >= skyline->heights[i] + SUN_RISE * (int)k;
    return hidden;
}

static float light_of(const struct painting *painting, const struct skyline *skyline, size_t i,
                      uint64_t grain) {
    const size_t width = skyline->columns->window.width;
    const int16_t *own = skyline->heights + i;
    const bool near = skyline->columns->window.step == 1;
    const float shadow = near && in_shadow(skyline, i) ? SHADOW : 1;
    if (shows_water(skyline, i))
        return kernel_mix(shadow, 1, 0.4F);
    if (skyline->blocks[i] == BLOCK_AIR)
        return CAVE_LIGHT + (1 - CAVE_LIGHT) / (float)(1 + skyline->columns->ground[i] - *own);
    const float slope =
        painting->slope_scale * (float)(own[1] - own[-1] + own[width] - *(own - width));
    const float mottle = GRAIN * (skyline->blocks[i] > BLOCK_ICE ? 2.F : near ? 1.F : 0.F);
    return shadow * (1 + (slope > 0 ? 0.3F : 0.42F) * slope / (1 + fabsf(slope))) *
           (1 + mottle * ((float)hash_fraction(grain) - 0.5F));
}

/* Magnified, a block has a bright edge where it drops toward the sun, and a dark one away from it.
 */
static float edge_light(const struct skyline *skyline, size_t i, size_t stride, size_t pixel,
                        size_t scale) {
    const int16_t *own = skyline->heights + i;
    if (scale < 3 || shows_water(skyline, i))
        return 1;
    return pixel == 0 && *(own - stride) < *own       ? 1.1F
           : pixel == scale - 1 && own[stride] < *own ? 0.84F
                                                      : 1;
}

static void paint_part(struct job *job, const struct block *part, const void *context) {
    const struct painting *painting = context;
    const size_t scale = painting->picture->scale;
    struct window padded = window_pad(part->window, MARGIN);
    padded.width -= MARGIN - 1;
    padded.height -= MARGIN - 1;
    const struct lot lot = country_survey(job, painting->country, &padded);
    const struct skyline skyline = skyline_of(job, painting->country, &lot);
    for (size_t row = 0; row < part->window.height; row++) {
        job_spend(job, (BLOCK_WORK + PIXEL_WORK * scale * scale) * part->window.width);
        const uint64_t grains = hash_index(0, (uint64_t)window_row_y(&part->window, row));
        for (size_t column = 0; column < part->window.width; column++) {
            const size_t i = (row + MARGIN) * padded.width + column + MARGIN;
            const struct color color = color_of(painting, &skyline, i);
            const float light =
                light_of(painting, &skyline, i,
                         hash_index(grains, (uint64_t)window_column_x(&part->window, column)));
            for (size_t y = 0; y < scale; y++) {
                uint32_t *pixels =
                    picture_pixel_row(painting->picture, (part->row + row) * scale + y);
                const float row_light = light * edge_light(&skyline, i, padded.width, y, scale);
                for (size_t x = 0; x < scale; x++)
                    pixels[(part->column + column) * scale + x] =
                        lit(color, row_light * edge_light(&skyline, i, 1, x, scale));
            }
        }
    }
}

void overview_paint(struct job *job, struct picture *picture) {
    const struct order *order = &picture->scene->order;
    const double step = (double)order->window.step;
    const struct painting painting = {
        picture, picture->scene->layers[0].legend.entries,
        country_create(job, order->parameters, order->seed),
        /* A distant view has lost its steepest detail, and its plants. */
        .slope_scale = (float)(0.22 * maths_pow(step, -0.62)),
        .tint = step > 1 ? 2 * BIOME_TINT : BIOME_TINT};
    picture->canvas.grainy = picture->scale == 1;
    window_for_scaled_blocks(job, picture->window, picture->scale, paint_part, &painting);
}
