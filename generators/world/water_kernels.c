#include "generators/world/water_kernels.h"

#include <float.h>
#include <math.h>

#define BANK_HEIGHT 0.55F /* in metres, as are the next three */
#define BANK_WIDTH 2.5F
#define SHALLOWEST 0.05F
#define LOWEST_LAKE_BED 0.3F
#define PLAIN_SLOPE 0.0015F
#define LAKE_SLOPE 0.012F

/* Where a cell lies from a segment. */
struct bearing {
    float along; /* 0 at its start and 1 at its end, and on beyond them */
    float distance;
};

KERNEL_INLINE float inverse_square_length(struct cell_segment segment) {
    return 1 / (segment.east * segment.east + segment.south * segment.south + 1e-12F);
}

KERNEL_INLINE struct bearing bearing_of(struct cell_segment segment, float inverse, int32_t column,
                                        int32_t row) {
    const float x = (float)(column - segment.column) - segment.x;
    const float y = (float)(row - segment.row) - segment.y;
    const float along = (x * segment.east + y * segment.south) * inverse;
    const float nearest = kernel_clamp(along, 0, 1);
    const float east = x - nearest * segment.east, south = y - nearest * segment.south;
    return (struct bearing){along, sqrtf(east * east + south * south)};
}

static void fill(float *plane, float value, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        plane[i] = value;
}

static void measure(float *distances, const struct cell_segment *shared_segment,
                    const struct cell_area *shared_area) {
    const struct cell_segment segment = *shared_segment;
    const struct cell_area area = *shared_area;
    const float inverse = inverse_square_length(segment);
    for (size_t row = area.north; row < area.south; row++) {
        float *line = distances + row * area.stride;
        EACH_LANE
        for (int32_t i = (int32_t)area.west; i < (int32_t)area.east; i++)
            line[i] =
                kernel_minimum(line[i], bearing_of(segment, inverse, i, (int32_t)row).distance);
    }
}

/* 1 at the water's edge, fading to nothing at the radius. */
KERNEL_INLINE float influence(float share_of_radius) {
    const float rest = kernel_maximum(1 - share_of_radius * share_of_radius, 0);
    return rest * rest;
}

KERNEL_INLINE float bank_at(float metres) {
    return BANK_HEIGHT * kernel_minimum(metres * (1 / BANK_WIDTH), 1) + PLAIN_SLOPE * metres;
}

static void plan_valley(const struct earthworks *works, const float *heights,
                        const struct stretch *shared_stretch, const struct valley *shared_valley) {
    const struct stretch stretch = *shared_stretch;
    const struct valley valley = *shared_valley;
    const float inverse = inverse_square_length(stretch.segment), per_radius = 1 / valley.radius;
    for (size_t row = stretch.area.north; row < stretch.area.south; row++) {
        const size_t start = row * stretch.area.stride;
        const float *height = heights + start;
        float *cut = works->cut + start, *fill = works->fill + start, *damp = works->damp + start;
        EACH_LANE
        for (int32_t i = (int32_t)stretch.area.west; i < (int32_t)stretch.area.east; i++) {
            const struct bearing bearing = bearing_of(stretch.segment, inverse, i, (int32_t)row);
            const float gap = kernel_maximum(bearing.distance - stretch.half_width, 0);
            const float weight = influence(gap * per_radius), metres = gap * valley.cell_size;
            /* Past its ends a stretch yields, as the river's own slope would: else a steep one
             * would dig into the valley above it, and bury the one below. */
            const float bank = stretch.surface + bank_at(metres);
            const float floor = bank - stretch.fall * kernel_maximum(bearing.along, 0);
            const float ceiling =
                bank - stretch.fall * kernel_minimum(bearing.along, 1) +
                valley.wall * kernel_maximum(metres - valley.plain, 0.05F * metres);
            const float banking = height[i] > valley.lowest ? valley.banking * weight : 0;
            cut[i] = kernel_maximum(cut[i], weight * (height[i] - ceiling));
            fill[i] = kernel_maximum(fill[i], banking * weight * (floor - height[i]));
            damp[i] = kernel_maximum(damp[i], weight * valley.damp);
        }
    }
}

static void carry_out(float *heights, float *moisture, const struct earthworks *works,
                      size_t count) {
    const float *cut = works->cut, *fill = works->fill, *damp = works->damp;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        heights[i] += fill[i] - cut[i];
        moisture[i] += damp[i] * kernel_clamp(0.85F - moisture[i], 0, 1);
    }
}

static void fit_lake(float *heights, const float *distances, const struct cell_area *shared_area,
                     float level, const struct valley *shared_valley) {
    const struct cell_area area = *shared_area;
    const struct valley valley = *shared_valley;
    const float per_radius = 1 / valley.radius;
    for (size_t row = area.north; row < area.south; row++) {
        float *height = heights + row * area.stride;
        const float *distance = distances + row * area.stride;
        EACH_LANE
        for (size_t i = area.west; i < area.east; i++) {
            const float metres = distance[i] * valley.cell_size;
            const float gentle = level + (metres < 0 ? (LAKE_SLOPE + 0.12F * valley.wall) * metres
                                                     : 0.3F * bank_at(metres));
            const float steep = level + valley.wall * metres;
            const float fitted = kernel_clamp(height[i], kernel_minimum(gentle, steep),
                                              kernel_maximum(gentle, steep));
            const bool awash = (metres < 0) & (fitted < height[i]);
            const float weight = awash ? 1
                                 : fabsf(distance[i]) < valley.radius
                                     ? influence(distance[i] * per_radius)
                                     : 0;
            const float change = weight * (kernel_maximum(fitted, LOWEST_LAKE_BED) - height[i]);
            const bool yields = (metres < 0) | (height[i] > valley.lowest);
            height[i] += yields ? change : 0;
        }
    }
}

/* Where two rivers overlap, each cell takes the surface of the nearer centre line. */
static void flood(const struct channels *channels, const struct stretch *shared_stretch,
                  float deepest) {
    const struct stretch stretch = *shared_stretch;
    const float inverse = inverse_square_length(stretch.segment);
    const float per_half_width = 1 / stretch.half_width;
    for (size_t row = stretch.area.north; row < stretch.area.south; row++) {
        const size_t start = row * stretch.area.stride;
        float *nearest = channels->nearest + start, *surface = channels->surface + start;
        float *depth = channels->depth + start;
        EACH_LANE
        for (int32_t i = (int32_t)stretch.area.west; i < (int32_t)stretch.area.east; i++) {
            const struct bearing bearing = bearing_of(stretch.segment, inverse, i, (int32_t)row);
            const float out = bearing.distance * per_half_width;
            const float own = stretch.surface - stretch.fall * kernel_clamp(bearing.along, 0, 1);
            const float distance = out < 1 ? bearing.distance : FLT_MAX;
            const float before = nearest[i], other = surface[i];
            surface[i] = distance < before ? own : other;
            nearest[i] = kernel_minimum(before, distance);
            depth[i] =
                kernel_maximum(depth[i], out < 1 ? SHALLOWEST + deepest * (1 - out * out) : 0);
        }
    }
}

static void ink(const struct ink *ink, const struct stretch *shared_stretch) {
    const struct stretch stretch = *shared_stretch;
    const float inverse = inverse_square_length(stretch.segment);
    const float most = kernel_minimum(2 * stretch.half_width, 1);
    for (size_t row = stretch.area.north; row < stretch.area.south; row++) {
        float *cover = ink->cover + row * stretch.area.stride;
        float *inward = ink->inward + row * stretch.area.stride;
        EACH_LANE
        for (int32_t i = (int32_t)stretch.area.west; i < (int32_t)stretch.area.east; i++) {
            const float distance = bearing_of(stretch.segment, inverse, i, (int32_t)row).distance;
            const float within = kernel_maximum(stretch.half_width, 0.5F) - distance;
            cover[i] = kernel_maximum(cover[i], most * kernel_minimum(within + 0.5F, 1));
            inward[i] = kernel_maximum(inward[i], stretch.half_width - distance);
        }
    }
}

const struct water_kernels KERNEL_TABLE(water_kernels) = {fill,     measure, plan_valley, carry_out,
                                                          fit_lake, flood,   ink};
