#include "generators/world/voxels/columns.h"

enum { ROOF_THICKNESS = 3, COLUMN_WORK = 12 };

static struct columns allocate_columns(struct job *job, const struct window *window) {
    const size_t count = window->width * window->height;
    struct columns columns = {.window = *window};
    int16_t **const heights[] = {&columns.rock, &columns.ground, &columns.surface,
                                 &columns.closed_roof, &columns.open_roof};
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        *heights[i] = JOB_ARRAY(job, int16_t, count);
    uint8_t **const names[] = {&columns.below, &columns.top, &columns.water, &columns.biomes};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        *names[i] = JOB_ARRAY(job, uint8_t, count);
    return columns;
}

static bool is_wet(const struct world_samples *samples, size_t sample) {
    return samples->biomes[sample] < BIOME_FIRST_LAND;
}

static const int16_t *round_ground(struct job *job, const struct world_samples *samples,
                                   size_t count) {
    int16_t *ground = JOB_ARRAY(job, int16_t, count);
    for (size_t i = 0; i < count; i++) {
        ground[i] = columns_height(samples->elevation[i]);
        if (is_wet(samples, i) && ground[i] == columns_height(samples->surface[i]))
            ground[i]--;
    }
    return ground;
}

/* A roof is as thick sideways, so no closed cave shows in a cliff and none touches water. */
static void set_roofs(const struct columns *columns, size_t column,
                      const struct world_samples *samples, const int16_t *ground, size_t sample,
                      size_t stride) {
    int64_t lowest = INT16_MAX;
    bool by_water = false;
    for (size_t middle = sample - stride; middle <= sample + stride; middle += stride)
        for (size_t near = middle - 1; near <= middle + 1; near++) {
            lowest = integer_minimum(lowest, ground[near]);
            by_water |= is_wet(samples, near);
        }
    columns->closed_roof[column] = (int16_t)(lowest - ROOF_THICKNESS);
    columns->open_roof[column] = (int16_t)(by_water ? lowest - ROOF_THICKNESS : ground[sample]);
}

struct height_span columns_span(const int16_t *heights, size_t count) {
    struct height_span span = {INT16_MAX, INT16_MIN};
    for (size_t i = 0; i < count; i++) {
        span.lowest = heights[i] < span.lowest ? heights[i] : span.lowest;
        span.highest = heights[i] > span.highest ? heights[i] : span.highest;
    }
    return span;
}

struct columns columns_from_samples(struct job *job, const struct window *window,
                                    const struct world_samples *samples, size_t margin,
                                    const struct soil *soils) {
    struct columns columns = allocate_columns(job, window);
    const size_t stride = window->width + 2 * margin;
    const int16_t *ground = round_ground(job, samples, stride * (window->height + 2 * margin));
    for (size_t row = 0, i = 0; row < window->height; row++) {
        job_spend(job, COLUMN_WORK * window->width);
        for (size_t from = (row + margin) * stride + margin; i < (row + 1) * window->width;
             i++, from++) {
            const uint8_t biome = samples->biomes[from];
            const struct soil soil =
                soils[biome].depth > 0
                    ? soils[biome]
                    : soil_by_climate(samples->temperature[from], samples->moisture[from]);
            columns.rock[i] = (int16_t)(ground[from] - soil.depth);
            columns.ground[i] = ground[from];
            columns.surface[i] = columns_height(samples->surface[from]);
            columns.below[i] = soil.below;
            columns.top[i] = soil.top;
            columns.water[i] = biome == BIOME_RIVER ? BLOCK_RIVER_WATER : BLOCK_WATER;
            columns.biomes[i] = biome;
            set_roofs(&columns, i, samples, ground, from, stride);
        }
    }
    columns.ground_span = columns_span(columns.ground, window->width * window->height);
    return columns;
}
