#include "generators/world/sample_kernels.h"

#include "generators/world/samples.h"

#include <float.h>

KERNEL_INLINE float round_to(float value, float parts) {
    return kernel_round(value * parts) / parts;
}

KERNEL_INLINE float highest_of_three(const float *west) {
    return kernel_maximum(kernel_maximum(west[0], west[1]), west[2]);
}

static void hold_water(struct sample_row row, size_t count) {
    const float *west = row.level - 1, *north_west = west - row.stride,
                *south_west = west + row.stride;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float height =
            round_to(kernel_clamp(row.height[i], -GEOGRAPHY_HEIGHT_LIMIT, GEOGRAPHY_HEIGHT_LIMIT),
                     SAMPLES_HEIGHT_PARTS);
        const float beside = kernel_maximum(
            kernel_maximum(highest_of_three(north_west + i), highest_of_three(south_west + i)),
            highest_of_three(west + i));
        row.surface[i] = kernel_maximum(height, beside);
        row.elevation[i] = height;
    }
}

static void cut_beds(struct sample_row row, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float height = row.elevation[i], raised = row.surface[i], level = row.level[i];
        const float dry = height < 0 ? 0 : raised, sea_bed = kernel_minimum(height, 0);
        const float surface = row.depth[i] > 0 ? level : dry;
        const float bed = kernel_minimum(surface - row.depth[i], sea_bed < 0 ? sea_bed : FLT_MAX);
        row.surface[i] = round_to(surface, SAMPLES_HEIGHT_PARTS);
        row.elevation[i] = round_to(bed, SAMPLES_HEIGHT_PARTS);
    }
}

static void settle_water(const struct sample_row *row, size_t count) {
    hold_water(*row, count);
    cut_beds(*row, count);
}

static void settle_climate(const struct sample_row *shared_row, size_t count) {
    const struct sample_row row = *shared_row;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float temperature = row.sea_temperature[i] - SAMPLE_LAPSE_RATE * row.surface[i];
        row.temperature[i] = round_to(kernel_clamp(temperature, SAMPLES_COLDEST, SAMPLES_HOTTEST),
                                      SAMPLES_TEMPERATURE_PARTS);
        row.moisture[i] = round_to(kernel_clamp(row.raw_moisture[i], 0, 1), SAMPLES_MOISTURE_PARTS);
    }
}

static void name_water(const struct sample_row *shared_row, size_t count) {
    const struct sample_row row = *shared_row;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const bool sea = (row.height[i] < 0) & (row.surface[i] == 0);
        const int32_t fresh = row.nearest[i] == SAMPLE_IN_LAKE ? BIOME_LAKE : BIOME_RIVER;
        const int32_t water = sea ? BIOME_OCEAN : fresh, land = row.biomes[i];
        row.biomes[i] = (uint8_t)(row.surface[i] > row.elevation[i] ? water : land);
    }
}

const struct sample_kernels KERNEL_TABLE(sample_kernels) = {settle_water, settle_climate,
                                                            name_water};
