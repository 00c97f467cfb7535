#include "generators/land/heightmap/side.h"

#include "generators/base/hash.h"
#include "generators/draw/cell_painter.h"
#include "generators/land/heightmap/parameters.h"

#include <math.h>

/* Shares of the greatest height. */
#define BEACH_TOP 0.04
#define SNOW_LINE 0.82
/* Soil is this share of the range of heights deep, or as deep as erosion has laid it down. */
#define SOIL_SHARE 0.14
#define LEAST_SOIL 2.0

/* Of the picture. */
#define HORIZON_HAZE 0.7F
#define DEEP_SHADOW 0.55F
#define STRATA_SHADOW 0.05F
#define GRAIN_SHADOW 0.08F

enum { SKY, WATER, GRASS, SAND, SNOW, SOIL, ROCK };
enum { CELL_WORK = 2, PIXEL_WORK = 14, STRATUM_TILES = 7 };
enum { HAZE_COLOR = 0xfdf3e0, SHADOW_COLOR = 0x141a2c };

static const struct legend_entry entries[] = {
    {SKY, "sky", 0x7db8e8, WALKABLE_YES},    {WATER, "water", 0x3f93c4, WALKABLE_NO},
    {GRASS, "grass", 0x5fa843, WALKABLE_NO}, {SAND, "sand", 0xe3cf94, WALKABLE_NO},
    {SNOW, "snow", 0xf6f8fa, WALKABLE_NO},   {SOIL, "soil", 0x8d6240, WALKABLE_NO},
    {ROCK, "rock", 0x85807c, WALKABLE_NO},
};

const struct legend heightmap_side_legend = {entries, COUNT_OF(entries)};

double heightmap_side_y(const struct layer *elevation, size_t rows, double height) {
    return ((double)rows + elevation->minimum + elevation->maximum) / 2 - height;
}

/* Where a column's tiles change, from the top edge. */
struct column {
    double surface, turf_end, soil_end;
    uint32_t turf;
};

static struct column column_of(const struct layer *elevation, size_t rows, double height,
                               double deposit) {
    const double surface = heightmap_side_y(elevation, rows, height);
    const double usual = LEAST_SOIL + SOIL_SHARE * (elevation->maximum - elevation->minimum);
    /* Soil thins out toward the summits. */
    const double altitude = height > 0 ? height / elevation->maximum : 0;
    const double soil = usual * (1 - altitude * altitude);
    const uint32_t turf = altitude < BEACH_TOP ? SAND : altitude < SNOW_LINE ? GRASS : SNOW;
    return (struct column){surface, surface + 1 + floor(usual / 6),
                           surface + (deposit > soil ? deposit : soil), turf};
}

void heightmap_side_fill(struct job *job, const struct layer *elevation, const float *deposits,
                         const struct layer *tiles) {
    struct column *columns = JOB_ARRAY(job, struct column, tiles->width);
    for (size_t i = 0; i < tiles->width; i++)
        columns[i] = column_of(elevation, tiles->height, field_row(elevation, 0)[i], deposits[i]);
    const double sea_level = heightmap_side_y(elevation, tiles->height, 0);
    uint32_t *ids = JOB_ARRAY(job, uint32_t, tiles->width);
    for (size_t j = 0; j < tiles->height; j++) {
        job_spend(job, CELL_WORK * tiles->width);
        const double y = (double)j + 0.5;
        const uint32_t open = y < sea_level ? (uint32_t)SKY : WATER;
        for (size_t i = 0; i < tiles->width; i++)
            ids[i] = y < columns[i].surface    ? open
                     : y < columns[i].turf_end ? columns[i].turf
                     : y < columns[i].soil_end ? SOIL
                                               : ROCK;
        tilemap_store(tiles, 0, j, ids, tiles->width);
    }
}

/* From 0 to 1. Ground darkens with depth, in strata that follow the surface from afar. */
static float shadow_in_ground(uint32_t id, size_t column, size_t row, float depth, size_t rows) {
    const float grain = (float)hash_fraction(hash_position(0, (int64_t)column, (int64_t)row));
    const float strata =
        id == ROCK ? 1 + kernel_wave(kernel_mix((float)row, depth, 0.4F) / STRATUM_TILES) : 0;
    return DEEP_SHADOW * kernel_clamp(depth / (float)rows, 0, 1) + STRATA_SHADOW * strata +
           GRAIN_SHADOW * grain;
}

void heightmap_side_paint(struct job *job, struct picture *picture) {
    const struct layer *elevation = &picture->scene->layers[HEIGHTMAP_ELEVATION];
    const struct layer *tiles = &picture->scene->layers[HEIGHTMAP_TILES];
    const size_t rows = picture->window.height, scale = picture->scale;
    const float sea_level = (float)heightmap_side_y(elevation, rows, 0);
    const float *heights = picture_field_row(picture, elevation, 0);
    picture->canvas.grainy = true;
    for (size_t j = 0; j < picture->canvas.height; j++) {
        job_spend(job, PIXEL_WORK * picture->canvas.width);
        const float y = ((float)j + 0.5F) / (float)scale, sunk = (y - sea_level) / (float)rows;
        const size_t start = picture_row_start(picture, tiles, j);
        uint32_t *pixels = picture_pixel_row(picture, j);
        for (size_t i = 0; i < picture->canvas.width; i++) {
            const uint32_t id = samples_integer_at(&tiles->samples, start + i);
            const float shadow = id == WATER ? 2 * sunk
                                             : shadow_in_ground(id, i / scale, j / scale,
                                                                y - sea_level + heights[i], rows);
            const uint32_t color = tiles->legend.entries[id].color;
            pixels[i] = id == SKY ? color_mix(color, HAZE_COLOR,
                                              HORIZON_HAZE * kernel_minimum(y / sea_level, 1))
                                  : color_mix(color, SHADOW_COLOR, kernel_clamp(shadow, 0, 1));
        }
    }
}
