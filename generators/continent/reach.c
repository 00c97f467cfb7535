#include "generators/continent/reach.h"

#include "generators/base/integers.h"

#include <float.h>
#include <math.h>

enum { POINT_WORK = 40 };

/* In metres. Width grows with the root of the flow, as it does in real rivers. */
#define NARROWEST 3.2F
#define WIDTH_PER_ROOT 5.5F
#define WIDEST 190.F

static float trait(const struct reach *reach, int index) {
    return (float)(reach->dice >> 4 * index & 255) / 256;
}

static struct vector chord_of(const struct reach *reach) {
    return (struct vector){(float)(reach->to.x - reach->from.x) / FEATURE_PARTS,
                           (float)(reach->to.y - reach->from.y) / FEATURE_PARTS};
}

float reach_chord(const struct reach *reach) {
    const struct vector chord = chord_of(reach);
    return sqrtf(chord.east * chord.east + chord.south * chord.south);
}

struct sway {
    float across, along; /* the chord, as shares of it */
};

/* No two bends are alike, and a pull along the way
 * rounds them into loops. */
static struct sway sway_at(const struct reach *reach, float way, float length) {
    const float middle = 2 * way - 1, square = middle * middle, fade = 1 - square * square;
    const float hurry =
        0.09F * fade * kernel_wave(way * (0.7F + trait(reach, 0)) + trait(reach, 1));
    const float turns = reach->bends * (way + hurry) / 2;
    const float swell = 0.72F + 0.28F * kernel_wave(way * (1 + trait(reach, 2)) + trait(reach, 3));
    const float size = reach->sway / length * fade * swell;
    const float ripple = kernel_wave(reach->ripples * (way - hurry) / 2 + trait(reach, 4)) *
                         (0.6F + 0.4F * kernel_wave(way * 1.7F + trait(reach, 5)));
    return (struct sway){size * kernel_wave(turns) + reach->ripple / length * fade * ripple,
                         -size * size * reach->bends * 0.42F * kernel_wave(2 * turns)};
}

/* Pools and riffles: the share of its width that a river loses here. A brook has none to spare. */
static float narrowing(const struct reach *reach, float way) {
    const float ebb = kernel_wave(way * (1.5F + 2 * trait(reach, 6)) + trait(reach, 2));
    return kernel_minimum(0.04F * (reach->first_width - NARROWEST), 0.34F) * 2 * way * (1 - way) *
           (1 + ebb);
}

struct course_point reach_point(const struct reach *reach, float way) {
    const struct vector chord = chord_of(reach);
    if (way == 0)
        return (struct course_point){0, 0, (float)reach->from.z / FEATURE_PARTS,
                                     reach->first_width};
    if (way == 1)
        return (struct course_point){chord.east, chord.south, (float)reach->to.z / FEATURE_PARTS,
                                     reach->last_width};
    const float length = reach_chord(reach), rest = 1 - way;
    const struct sway sway = sway_at(reach, way, length);
    const float across = sway.across, along = way * way * (3 - 2 * way) + sway.along;
    const float leaving = length * way * rest * rest, arriving = -length * way * way * rest;
    const float left_to_fall =
        kernel_clamp((reach->fall_end - way) / (reach->fall_end - reach->fall_start), 0, 1);
    return (struct course_point){
        along * chord.east - across * chord.south + leaving * reach->leaving.east +
            arriving * reach->arriving.east,
        along * chord.south + across * chord.east + leaving * reach->leaving.south +
            arriving * reach->arriving.south,
        ((float)reach->to.z + (float)(reach->from.z - reach->to.z) * left_to_fall) / FEATURE_PARTS,
        kernel_mix(reach->first_width, reach->last_width, way) * (1 - narrowing(reach, way))};
}

float reach_margin(const struct reach *reach) {
    return 0.3F * reach_chord(reach) + 1.5F * fabsf(reach->sway) + reach->ripple +
           reach->last_width;
}

bool reach_may_meet(const struct reach *reach, int64_t x, int64_t y, const struct window *window) {
    const int64_t margin = (int64_t)reach_margin(reach) + 2;
    const struct vertex a = reach->from, b = reach->to;
    return x + integer_maximum(a.x, b.x) / FEATURE_PARTS + margin >= window->x &&
           y + integer_maximum(a.y, b.y) / FEATURE_PARTS + margin >= window->y &&
           x + integer_minimum(a.x, b.x) / FEATURE_PARTS - margin <=
               window_column_x(window, window->width) &&
           y + integer_minimum(a.y, b.y) / FEATURE_PARTS - margin <=
               window_row_y(window, window->height);
}

size_t reach_segment_count(const struct reach *reach) {
    return reach->first_width < 30 ? 64 : 32;
}

struct path reach_path(struct job *job, const struct reach *reach) {
    const size_t segments = reach_segment_count(reach);
    job_spend(job, POINT_WORK * segments);
    struct vertex *vertices = JOB_ARRAY(job, struct vertex, segments + 1);
    vertices[0] = reach->from;
    for (size_t i = 1; i < segments; i++) {
        const struct course_point point = reach_point(reach, (float)i / (float)segments);
        const float surface = kernel_clamp(kernel_round(point.surface * FEATURE_PARTS),
                                           (float)reach->to.z, (float)vertices[i - 1].z);
        vertices[i] = (struct vertex){
            reach->from.x + (int32_t)kernel_round(point.x * FEATURE_PARTS),
            reach->from.y + (int32_t)kernel_round(point.y * FEATURE_PARTS), (int32_t)surface};
    }
    vertices[segments] = reach->to;
    return (struct path){vertices, segments + 1};
}

float reach_width_for(float flow) {
    return kernel_minimum(NARROWEST + WIDTH_PER_ROOT * sqrtf(flow), WIDEST);
}

float reach_flow_for(float width) {
    const float root = kernel_maximum(width - NARROWEST, 0) / WIDTH_PER_ROOT;
    return width > WIDEST ? FLT_MAX : root * root;
}
