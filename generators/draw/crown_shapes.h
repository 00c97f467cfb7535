/* What each form of plant looks like from above: a heap of balls, a star or a cut stone. */
#pragma once

#include "generators/model/plant.h"

/* No form's crown_fullness is more. */
#define CROWN_FULLEST 0.9F

enum { CROWN_MOST_PARTS = 16 };

/* A ball's centre, its radius and the height of its centre; the tip of a ray; or a face's outward
 * direction and its distance. All are in pixels from the trunk. */
struct crown_part {
    float east, south, size, rise;
};

struct crown_shape {
    enum plant_form form;
    float radius;
    size_t count;
    struct crown_part parts[CROWN_MOST_PARTS];
};

struct crown_pixel {
    float cover; /* from 0 to 1 */
    float light; /* 1 for the species' own colour */
};

/* The shape lies within `radius` pixels of the trunk. */
void crown_shape_plan(struct crown_shape *shape, enum plant_form form, uint64_t key, float radius);

struct crown_pixel crown_shape_at(const struct crown_shape *shape, float east, float south);

/* The radius of a disc of the same area, as a share of the crown's. */
float crown_fullness(enum plant_form form);

/* How dark a shadow it casts, from 0 to 1. */
float crown_opacity(enum plant_form form);

static inline float crown_clamp(float share) {
    return kernel_clamp(share, 0, 1);
}
