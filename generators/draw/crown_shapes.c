#include "generators/draw/crown_shapes.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"

#include <math.h>

/* Lengths are shares of the radius. */
static const struct look {
    size_t parts;   /* around the trunk */
    float shortest; /* the least that one of them reaches */
    float girth;    /* a ball's radius, or half the width of a ray */
    float fullness, opacity;
} looks[] = {
    [PLANT_BROADLEAF] = {8, 0.84F, 0.38F, CROWN_FULLEST, 1},
    [PLANT_CONIFER] = {11, 0.82F, 0.42F, 0.8F, 1},
    [PLANT_PALM] = {8, 0.82F, 0.17F, 0.72F, 0.65F},
    [PLANT_SHRUB] = {5, 0.78F, 0.46F, 0.85F, 0.85F},
    [PLANT_GRASS] = {9, 0.6F, 0.13F, 0.6F, 0.25F},
    [PLANT_ROCK] = {6, 0.56F, 0, 0.78F, 0.9F},
};

float crown_fullness(enum plant_form form) {
    return looks[form].fullness;
}

float crown_opacity(enum plant_form form) {
    return looks[form].opacity;
}

/* One of the four fractions in a hash. */
static float share_of(uint64_t hash, int index) {
    return (float)(hash >> 16 * index & 0xffff) / 0x10000;
}

/* Directions at about equal angles, each with how far the crown reaches that way. */
static void plan_spokes(struct crown_shape *shape, const struct look *look, uint64_t key) {
    const double turn = 2 * MATHS_PI / (double)look->parts, start = turn * share_of(key, 1);
    const float cosine = (float)maths_cos(turn), sine = (float)maths_sin(turn);
    float east = (float)maths_cos(start), south = (float)maths_sin(start);
    for (size_t i = 0; i < look->parts; i++) {
        const uint64_t hash = hash_mix(key + i + 1);
        const float skew = 0.5F * (float)turn * (share_of(hash, 0) - 0.5F);
        const float norm = 1 / sqrtf(1 + skew * skew);
        const float reach = look->shortest + (1 - look->shortest) * share_of(hash, 1);
        shape->parts[i] =
            (struct crown_part){(east - skew * south) * norm, (south + skew * east) * norm,
                                reach * shape->radius, share_of(hash, 2)};
        const float turned = east * cosine - south * sine;
        south = east * sine + south * cosine;
        east = turned;
    }
    shape->count = look->parts;
}

/* A ball at the end of each spoke, a higher one part way along every other, and one on top. */
static void plan_balls(struct crown_shape *shape, const struct look *look) {
    const float radius = shape->radius;
    for (size_t i = 0; i < look->parts; i++) {
        const struct crown_part spoke = shape->parts[i];
        const float size = radius * look->girth * (0.85F + 0.3F * spoke.rise);
        const float out = spoke.size - size;
        shape->parts[i] = (struct crown_part){spoke.east * out, spoke.south * out, size, 0};
        if (i % 2)
            shape->parts[shape->count++] = (struct crown_part){
                (spoke.east - 0.4F * spoke.south) * out * 0.55F,
                (spoke.south + 0.4F * spoke.east) * out * 0.55F, size, 0.22F * radius};
    }
    shape->parts[shape->count++] = (struct crown_part){0, 0, 0.42F * radius, 0.26F * radius};
}

void crown_shape_plan(struct crown_shape *shape, enum plant_form form, uint64_t key, float radius) {
    shape->form = form;
    shape->radius = radius;
    plan_spokes(shape, &looks[form], key);
    if (form == PLANT_BROADLEAF || form == PLANT_SHRUB)
        plan_balls(shape, &looks[form]);
}

/* How far a direction points at the sun. */
static float sunward(float east, float south) {
    return -0.7071F * (east + south);
}

/* Each ball is lit as a ball, and the heap as a dome. The two highest are mixed where they meet. */
static struct crown_pixel balls_at(const struct crown_shape *shape, float east, float south) {
    float cover = 0, top = -shape->radius, light = 0;
    for (const struct crown_part *ball = shape->parts; ball < shape->parts + shape->count; ball++) {
        const float x = east - ball->east, y = south - ball->south;
        const float inside = ball->size * ball->size - x * x - y * y;
        if (inside <= -ball->size)
            continue;
        const float per_size = 1 / ball->size, bulge = 0.5F * inside * per_size;
        const float own_cover = crown_clamp(bulge + 0.5F), height = ball->rise + bulge;
        const float own_light = (0.2F * sunward(x, y) + 0.3F * bulge) * per_size;
        const float over = crown_clamp(height - top + 0.5F) * (cover > 0 ? own_cover : 1);
        light += (own_light - light) * over;
        top = kernel_maximum(top, height);
        cover = kernel_maximum(cover, own_cover);
    }
    return (struct crown_pixel){
        cover, 0.86F + light + (0.24F * sunward(east, south) + 0.3F * top) / shape->radius};
}

/* A position, seen from the spoke that points most nearly at it. */
struct bearing {
    const struct crown_part *spoke;
    float along, aside;
};

static struct bearing nearest_spoke(const struct crown_shape *shape, float east, float south) {
    struct bearing best = {shape->parts, -shape->radius, 0};
    for (const struct crown_part *ray = shape->parts; ray < shape->parts + shape->count; ray++) {
        const float along = east * ray->east + south * ray->south;
        if (along > best.along)
            best = (struct bearing){ray, along, south * ray->east - east * ray->south};
    }
    return best;
}

/* Which side of its ridge a point of a ray lies on, times how far that side faces the sun. */
static float ridge_light(struct bearing at) {
    return (2 * crown_clamp(at.aside + 0.5F) - 1) * sunward(-at.spoke->south, at.spoke->east);
}

/* A cone of three whorls of pointed boughs, each lighter than the one below. */
static struct crown_pixel whorls_at(const struct crown_shape *shape, float east, float south) {
    const struct bearing at = nearest_spoke(shape, east, south);
    const float out = at.along + 1.1F * fabsf(at.aside), length = at.spoke->size;
    const float whorls = crown_clamp((0.7F * length - out) * 0.7F + 0.5F) +
                         crown_clamp((0.38F * length - out) * 0.7F + 0.5F);
    const float facing = sunward(east, south) / (at.along + 0.1F * shape->radius + 0.5F);
    return (struct crown_pixel){crown_clamp((length - out) * 0.7F + 0.5F),
                                0.84F + 0.14F * whorls + 0.3F * facing + 0.07F * ridge_light(at)};
}

/* Fronds are widest half way out, and blades at the root. */
static struct crown_pixel rays_at(const struct crown_shape *shape, float east, float south) {
    const struct bearing at = nearest_spoke(shape, east, south);
    const float out = at.along / at.spoke->size;
    const float profile = shape->form == PLANT_PALM ? 3 * (out + 0.15F) * (1 - out) : 1 - out;
    const float half_width = looks[shape->form].girth * shape->radius * profile;
    const float cover = crown_clamp(half_width - fabsf(at.aside) + 0.5F);
    return (struct crown_pixel){cover * crown_clamp(at.spoke->size - at.along + 0.5F),
                                0.86F + 0.24F * out + 0.14F * ridge_light(at) +
                                    0.2F * sunward(east, south) / shape->radius};
}

/* Sloping faces around a flat top. */
static struct crown_pixel faces_at(const struct crown_shape *shape, float east, float south) {
    float depth = shape->radius, light = 0;
    for (const struct crown_part *face = shape->parts; face < shape->parts + shape->count; face++) {
        const float own = 0.86F * face->size - east * face->east - south * face->south;
        light += (0.3F * sunward(face->east, face->south) - 0.1F - light) *
                 crown_clamp(depth - own + 0.5F);
        depth = kernel_minimum(depth, own);
    }
    const float flat = crown_clamp(depth - 0.3F * shape->radius + 0.5F);
    const float rim = shape->radius - sqrtf(east * east + south * south);
    return (struct crown_pixel){crown_clamp(kernel_minimum(depth, rim) + 0.5F),
                                1 + light + (0.06F - light) * flat};
}

struct crown_pixel crown_shape_at(const struct crown_shape *shape, float east, float south) {
    const enum plant_form form = shape->form;
    struct crown_pixel pixel = form == PLANT_CONIFER ? whorls_at(shape, east, south)
                               : form == PLANT_ROCK  ? faces_at(shape, east, south)
                               : form == PLANT_PALM || form == PLANT_GRASS
                                   ? rays_at(shape, east, south)
                                   : balls_at(shape, east, south);
    pixel.light = kernel_maximum(pixel.light, 0.2F);
    return pixel;
}
