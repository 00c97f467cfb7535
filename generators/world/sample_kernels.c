#include "generators/world/sample_kernels.h"

#include "generators/world/samples.h"

KERNEL_INLINE float round_to(float value, float parts) {
    return kernel_round(value * parts) / parts;
}

KERNEL_INLINE float highest_of_three(const float *west) {
    return kernel_maximum(kernel_maximum(west[0], west[1]), west[2]);
}

static void settle_water(const struct sample_row *shared_row, size_t count) {
    const struct sample_row row = *shared_row;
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
        const float level = row.level[i], depth = row.depth[i];
        const bool wet = depth > 0, sea = height < 0;
        const float ground = kernel_maximum(height, sea ? height : beside);
        const float bed = kernel_minimum(level - depth, sea ? height : level);
        row.elevation[i] = round_to(wet ? bed : ground, SAMPLES_HEIGHT_PARTS);
        row.surface[i] = round_to(kernel_maximum(wet ? level : ground, 0), SAMPLES_HEIGHT_PARTS);
    }
}

static void settle_climate(const struct sample_row *shared_row, size_t count) {
    const struct sample_row row = *shared_row;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float temperature = row.sea_temperature[i] - SAMPLE_LAPSE_RATE * row.surface[i];
        row.temperature[i] = round_to(kernel_clamp(temperature, SAMPLES_COLDEST, SAMPLES_HOTTEST),
                                      SAMPLES_HEIGHT_PARTS);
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
