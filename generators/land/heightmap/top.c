#include "generators/land/heightmap/top.h"

#include "generators/draw/cell_painter.h"
#include "generators/draw/relief.h"
#include "generators/land/heightmap/parameters.h"

#include <math.h>

#define CLIFF_SLOPE 1.F
#define BARE_SLOPE 0.55F /* in a picture, rock begins to show through from here */

enum { DEEP_WATER, WATER, SAND, GRASS, FOREST, ROCK, SNOW, CLIFF };
enum { CELL_WORK = 4 };

static const struct legend_entry entries[] = {
    {DEEP_WATER, "deep water", 0x2f6496, WALKABLE_NO},
    {WATER, "water", 0x6dbbcd, WALKABLE_NO},
    {SAND, "sand", 0xe3d6a6, WALKABLE_YES},
    {GRASS, "grass", 0x98b868, WALKABLE_YES},
    {FOREST, "forest", 0x5f9052, WALKABLE_YES},
    {ROCK, "rock", 0x9a917c, WALKABLE_YES},
    {SNOW, "snow", 0xf2f4f6, WALKABLE_YES},
    {CLIFF, "cliff", 0x8a7f72, WALKABLE_NO},
};

const struct legend heightmap_top_legend = {entries, COUNT_OF(entries)};

/* Where each tile begins, and over how much its colour takes over in a picture. Both are shares of
 * the greatest depth for water, and of the greatest height for land. */
static const struct {
    float from, blend;
} zones[] = {[WATER] = {-0.3F, 0.6F},   [SAND] = {0, 0.002F},    [GRASS] = {0.02F, 0.02F},
             [FOREST] = {0.25F, 0.25F}, [ROCK] = {0.55F, 0.22F}, [SNOW] = {0.8F, 0.1F}};

static float zone_scale(const struct layer *elevation, size_t tile) {
    return (float)(tile < SAND ? -elevation->minimum : elevation->maximum);
}

/* By central differences, and at an edge by the one neighbour that it has. */
static float slope_squared(const struct layer *field, size_t column, size_t row) {
    const size_t west = column - (column > 0), east = size_minimum(column + 1, field->width - 1);
    const size_t north = row - (row > 0), south = size_minimum(row + 1, field->height - 1);
    const float across =
        (field_row(field, row)[east] - field_row(field, row)[west]) * (east - west > 1 ? 0.5F : 1);
    const float down = (field_row(field, south)[column] - field_row(field, north)[column]) *
                       (south - north > 1 ? 0.5F : 1);
    return across * across + down * down;
}

void heightmap_top_fill(struct job *job, const struct layer *elevation, const struct layer *tiles) {
    float starts[SNOW + 1];
    for (size_t tile = WATER; tile <= SNOW; tile++)
        starts[tile] = zones[tile].from * zone_scale(elevation, tile);
    uint32_t *ids = JOB_ARRAY(job, uint32_t, tiles->width);
    for (size_t j = 0; j < tiles->height; j++) {
        job_spend(job, CELL_WORK * tiles->width);
        for (size_t i = 0; i < tiles->width; i++) {
            const float height = field_row(elevation, j)[i];
            uint32_t id = DEEP_WATER;
            for (size_t tile = WATER; tile <= SNOW; tile++)
                id += height >= starts[tile];
            const bool steep = slope_squared(elevation, i, j) > CLIFF_SLOPE * CLIFF_SLOPE;
            ids[i] = height >= 0 && steep ? CLIFF : id;
        }
        tilemap_store(tiles, 0, j, ids, tiles->width);
    }
}

static void bare_steep_ground(struct job *job, const struct picture *picture,
                              const struct layer *elevation, uint32_t rock) {
    const size_t margin = picture->margin;
    for (size_t j = 0; j < picture->canvas.height; j++) {
        job_spend(job, (uint64_t)2 * CELL_WORK * picture->canvas.width);
        const float *heights = picture_field_row(picture, elevation, j);
        uint32_t *pixels = picture_pixel_row(picture, j);
        for (size_t i = 0; i < picture->canvas.width; i++) {
            const float slope =
                sqrtf(slope_squared(elevation, i + margin, j + margin)) * (float)picture->scale;
            if (heights[i] >= 0 && slope > BARE_SLOPE)
                pixels[i] = color_mix(pixels[i], rock,
                                      kernel_ease(slope, BARE_SLOPE, 2 * CLIFF_SLOPE - BARE_SLOPE));
        }
    }
}

void heightmap_top_paint(struct job *job, struct picture *picture) {
    const struct layer *elevation = &picture->scene->layers[HEIGHTMAP_ELEVATION];
    const struct legend_entry *tiles = picture->scene->layers[HEIGHTMAP_TILES].legend.entries;
    struct ramp_stop stops[SNOW + 1] = {{.color = tiles[DEEP_WATER].color}};
    for (size_t tile = WATER; tile <= SNOW; tile++) {
        const float scale = zone_scale(elevation, tile);
        stops[tile] =
            ramp_stop_over(zones[tile].from * scale, zones[tile].blend * scale, tiles[tile].color);
    }
    ramp_paint(job, picture, elevation, (struct ramp){stops, COUNT_OF(stops)});
    bare_steep_ground(job, picture, elevation, tiles[CLIFF].color);
    relief_shade(job, picture, elevation);
}
