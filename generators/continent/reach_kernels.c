#include "generators/continent/reach_kernels.h"

#include <float.h>

struct sway {
    float across, along; /* the chord, as shares of it */
};

KERNEL_INLINE float trait(const struct reach *reach, int index) {
    return (float)(int32_t)(reach->dice >> 4 * index & 255) / 256;
}

/* No two bends are alike, and a pull along the way rounds them into loops. */
KERNEL_INLINE struct sway sway_at(const struct reach *reach, float way, float per_length) {
    const float middle = 2 * way - 1, square = middle * middle, fade = 1 - square * square;
    const float hurry =
        0.09F * fade * kernel_wave(way * (0.7F + trait(reach, 0)) + trait(reach, 1));
    const float turns = reach->bends * (way + hurry) / 2;
    const float swell = 0.72F + 0.28F * kernel_wave(way * (1 + trait(reach, 2)) + trait(reach, 3));
    const float size = reach->sway * per_length * fade * swell;
    const float ripple = kernel_wave(reach->ripples * (way - hurry) / 2 + trait(reach, 4)) *
                         (0.6F + 0.4F * kernel_wave(way * 1.7F + trait(reach, 5)));
    return (struct sway){size * kernel_wave(turns) + reach->ripple * per_length * fade * ripple,
                         -size * size * reach->bends * 0.42F * kernel_wave(2 * turns)};
}

/* Pools and riffles: the share of its width that a river loses here. A brook has none to spare. */
KERNEL_INLINE float narrowing(const struct reach *reach, float way) {
    const float ebb = kernel_wave(way * (1.5F + 2 * trait(reach, 6)) + trait(reach, 2));
    const float most = kernel_minimum(0.04F * (reach->first_width - REACH_NARROWEST), 0.34F);
    return most * 2 * way * (1 - way) * (1 + ebb);
}

static void trace(struct course *course, const struct reach *shared_reach, int32_t segments) {
    const struct reach reach = *shared_reach;
    const struct vector chord = reach_chord(&reach);
    const float length = reach_length(&reach), per_length = 1 / length,
                stride = 1 / (float)segments;
    const float per_fall = 1 / (reach.fall_end - reach.fall_start);
    const int32_t count = (segments / KERNEL_LANES + 1) * KERNEL_LANES;
    EACH_LANE
    for (int32_t i = 0; i < count; i++) {
        const float way = kernel_minimum((float)i * stride, 1), rest = 1 - way;
        const struct sway sway = sway_at(&reach, way, per_length);
        const float along = way * way * (3 - 2 * way) + sway.along;
        const float leaving = length * way * rest * rest, arriving = -length * way * way * rest;
        const float left_to_fall = kernel_clamp((reach.fall_end - way) * per_fall, 0, 1);
        course->x[i] = along * chord.east - sway.across * chord.south +
                       leaving * reach.leaving.east + arriving * reach.arriving.east;
        course->y[i] = along * chord.south + sway.across * chord.east +
                       leaving * reach.leaving.south + arriving * reach.arriving.south;
        course->surface[i] =
            ((float)reach.to.z + (float)(reach.from.z - reach.to.z) * left_to_fall) / FEATURE_PARTS;
        course->width[i] =
            kernel_mix(reach.first_width, reach.last_width, way) * (1 - narrowing(&reach, way));
    }
}

static float square_distance(const struct course *course, int32_t segments, float x, float y) {
    float least = FLT_MAX, squares[REACH_MOST_SEGMENTS];
    EACH_LANE
    for (int32_t i = 0; i < segments; i++)
        squares[i] = vector_square_distance(
            (struct vector){x - course->x[i], y - course->y[i]},
            (struct vector){course->x[i + 1] - course->x[i], course->y[i + 1] - course->y[i]});
    for (int32_t i = 0; i < segments; i++)
        least = kernel_minimum(least, squares[i]);
    return least;
}

const struct reach_kernels KERNEL_TABLE(reach_kernels) = {trace, square_distance};
