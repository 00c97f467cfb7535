#include "generators/nature/sand/night.h"

#include "generators/base/hash.h"
#include "generators/draw/cell_painter.h"
#include "generators/nature/sand/materials.h"

enum { CELL_WORK = 10, GLOW_RADIUS = 12, HEAT_RADIUS = 1, SMOKE_RADIUS = 2 };

#define HORIZON 0.09F /* how much of the water's colour the sky has at the floor */
#define WHITE_HEAT 0xfff3a8U
#define LEAST_HEAT 0.2F /* the share of fire around a flame at which it starts to whiten */
#define GLOW_GAIN 2.2F
#define MOST_GLOW 0.42F
#define SMOKE_GAIN 1.5F
#define MOST_SMOKE 0.3F
#define SOOT 0.08F      /* what a cell of smoke adds to the haze */
#define HALF_DEPTH 26.F /* the cells below a surface at which half of the darkening is done */

static const struct finish {
    float grain, sheen, darkening; /* at random, on top, and deep down */
    unsigned streak;               /* the grain is 2 to this many cells long */
} finishes[MATERIAL_COUNT] = {
    [SAND] = {0.11F, 0.12F, 0.25F, 0},  [WATER] = {0.015F, 0.4F, 0.62F, 2},
    [OIL] = {0.015F, 0.3F, 0.55F, 2},   [WOOD] = {0.11F, 0.16F, 0.3F, 2},
    [STONE] = {0.035F, 0.2F, 0.68F, 1},
};

struct night {
    const struct legend_entry *entries;
    const uint8_t *glow, *heat, *smoke;
};

/* The picture's tilemap has a sample for each pixel. This has one for each cell again. */
static struct layer cells_of(struct job *job, const struct picture *picture) {
    const struct layer *pixels = &picture->scene->layers[0];
    struct layer cells = *pixels;
    layer_allocate(job, &cells, picture->window.width, picture->window.height);
    uint8_t *id = cells.samples.data;
    for (size_t y = 0; y < cells.height; y++)
        for (size_t x = 0; x < cells.width; x++)
            *id++ = (uint8_t)samples_integer_at(&pixels->samples,
                                                (y * pixels->width + x) * picture->scale);
    return cells;
}

static float share_of(uint8_t haze, float gain, float most) {
    return kernel_minimum(gain * (float)haze / UINT8_MAX, most);
}

static uint32_t finish_matter(const struct legend_entry *entry, size_t x, size_t y, float depth) {
    const struct finish *finish = &finishes[entry->id];
    const uint64_t grain =
        hash_position(entry->id, (int64_t)((x + y * y) >> finish->streak), (int64_t)y);
    const float light =
        depth == 0 ? finish->sheen : -finish->darkening * depth / (depth + HALF_DEPTH);
    return color_lighten(color_lighten(entry->color, light),
                         finish->grain * kernel_signed_fraction((uint32_t)grain));
}

static uint32_t finish_gas(const struct night *night, uint32_t sky, enum material material,
                           size_t at) {
    if (material == FIRE)
        return color_mix(night->entries[FIRE].color, WHITE_HEAT,
                         kernel_ease((float)night->heat[at] / UINT8_MAX, LEAST_HEAT, 1));
    const uint32_t hazy = color_mix(sky, night->entries[SMOKE].color,
                                    share_of(night->smoke[at], SMOKE_GAIN, MOST_SMOKE));
    return material == SMOKE ? color_mix(hazy, night->entries[SMOKE].color, SOOT) : hazy;
}

/* A liquid has no surface against a roof. */
static bool shades(enum material above, enum material material) {
    return above == material ||
           ((material == WATER || material == OIL) && (above == STONE || above == WOOD));
}

void night_paint(struct job *job, struct picture *picture) {
    const struct layer cells = cells_of(job, picture);
    const struct legend_entry *entries = cells.legend.entries;
    const struct night night = {entries, cell_painter_haze(job, &cells, FIRE, GLOW_RADIUS),
                                cell_painter_haze(job, &cells, FIRE, HEAT_RADIUS),
                                cell_painter_haze(job, &cells, SMOKE, SMOKE_RADIUS)};
    const uint8_t *ids = cells.samples.data;
    uint32_t *colors = JOB_ARRAY(job, uint32_t, cells.width);
    /* Each column's depth leans on its neighbours', so that light from above spreads. */
    float *depths = job_allocate_zeroed(job, cells.width + 1, sizeof *depths);
    for (size_t y = 0, at = 0; y < cells.height; y++) {
        job_spend(job, CELL_WORK * cells.width);
        const uint32_t sky = color_mix(entries[AIR].color, entries[WATER].color,
                                       HORIZON * (float)y / (float)cells.height);
        float west = depths[0];
        for (size_t x = 0; x < cells.width; x++, at++) {
            const enum material material = ids[at];
            const float above = depths[x], east = depths[x + (x + 1 < cells.width)];
            depths[x] = y > 0 && shades(ids[at - cells.width], material)
                            ? (west + above + east) / 3 + 1
                            : 0;
            west = above;
            const uint32_t color = finishes[material].sheen > 0
                                       ? finish_matter(&entries[material], x, y, depths[x])
                                       : finish_gas(&night, sky, material, at);
            depths[x] = finishes[material].sheen > 0 ? depths[x] : 0;
            colors[x] = material == FIRE
                            ? color
                            : color_mix(color, entries[FIRE].color,
                                        share_of(night.glow[at], GLOW_GAIN, MOST_GLOW));
        }
        cell_painter_row(job, picture, y, colors);
    }
}
