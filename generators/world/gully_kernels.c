#include "generators/world/gully_kernels.h"

#include <math.h>

#define STEEPEST_RELIEF 0.72F
#define USUAL_WATER 3.F /* which wears as fast as the ground rises */
#define MOST_POWER 3.F
#define RELIEF_UPDATE 0.32F /* how far it follows what each level made of the ground */
#define DIAGONAL 0.70710678F

KERNEL_INLINE float parabola(float before, float here, float after, float shift) {
    return here + 0.5F * shift * ((after - before) + shift * ((after - here) + (before - here)));
}

static void drift(float *moved, const float *east, const float *south, const float *height,
                  size_t stride, size_t count) {
    const float *above = height - stride - 1, *level = height - 1, *below = height + stride - 1;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        moved[i] = parabola(parabola(above[i], above[i + 1], above[i + 2], east[i]),
                            parabola(level[i], level[i + 1], level[i + 2], east[i]),
                            parabola(below[i], below[i + 1], below[i + 2], east[i]), south[i]);
}

static void prepare(const struct rainfall *shared, float bumps, float least_bumps, size_t count) {
    const struct rainfall rain = *shared;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        rain.relief[i] = kernel_maximum(rain.relief[i], least_bumps);
        rain.worn[i] = bumps * kernel_minimum(rain.relief[i], STEEPEST_RELIEF) + least_bumps;
        rain.water[i] = USUAL_WATER / 2;
    }
}

/* The fourth power of the drop, if there is one. */
KERNEL_INLINE float way_weight(float from, float to) {
    const float drop = kernel_maximum(from - to, 0), square = drop * drop;
    return square * square;
}

/* A way is longer by the root of 2 on a diagonal, so its weight is a quarter. */
static void shed(const struct rainfall *shared, size_t start, size_t end) {
    const struct rainfall rain = *shared;
    const float *h = rain.height;
    const size_t line = rain.stride;
    EACH_LANE
    for (size_t i = start; i < end; i++) {
        const float straight = (way_weight(h[i], h[i - 1]) + way_weight(h[i], h[i + 1])) +
                               (way_weight(h[i], h[i - line]) + way_weight(h[i], h[i + line]));
        const float diagonal =
            (way_weight(h[i], h[i - line - 1]) + way_weight(h[i], h[i - line + 1])) +
            (way_weight(h[i], h[i + line - 1]) + way_weight(h[i], h[i + line + 1]));
        rain.shed[i] = rain.water[i] / (straight + 0.25F * diagonal + 1e-24F);
    }
}

KERNEL_INLINE float inflow(const struct rainfall *rain, size_t from, size_t to) {
    return rain->shed[from] * way_weight(rain->height[from], rain->height[to]);
}

/* Over one spacing. Only lower neighbours count, which is what keeps a crest sharp. */
KERNEL_INLINE float steepest_drop(const float *h, size_t i, size_t line) {
    const float across = h[i] - kernel_minimum(h[i - 1], h[i + 1]);
    const float along = h[i] - kernel_minimum(h[i - line], h[i + line]);
    const float corner = kernel_minimum(kernel_minimum(h[i - line - 1], h[i - line + 1]),
                                        kernel_minimum(h[i + line - 1], h[i + line + 1]));
    const float east = kernel_maximum(across, 0), south = kernel_maximum(along, 0);
    const float straight = sqrtf(east * east + south * south);
    return 0.5F * (straight + kernel_maximum(straight, DIAGONAL * (h[i] - corner)));
}

static void wear(const struct rainfall *shared, size_t start, size_t end) {
    const struct rainfall rain = *shared;
    const size_t line = rain.stride;
    EACH_LANE
    for (size_t i = start; i < end; i++) {
        const float straight = (inflow(&rain, i - 1, i) + inflow(&rain, i + 1, i)) +
                               (inflow(&rain, i - line, i) + inflow(&rain, i + line, i));
        const float diagonal = (inflow(&rain, i - line - 1, i) + inflow(&rain, i - line + 1, i)) +
                               (inflow(&rain, i + line - 1, i) + inflow(&rain, i + line + 1, i));
        const float water = 1 + straight + 0.25F * diagonal;
        /* The stream's power is their ratio, which follows the root of its water up to a limit. */
        const float power = MOST_POWER * water, per = water + (MOST_POWER - 1) * USUAL_WATER;
        const float uplift = rain.spacing * kernel_minimum(rain.relief[i], STEEPEST_RELIEF);
        const float change = uplift * per - power * steepest_drop(rain.height, i, line);
        rain.water[i] = water;
        const float wear = rain.height[i] > 0 ? rain.wear : 0; /* no rain falls on the sea bed */
        rain.worn[i] = rain.height[i] + wear * change / (per + wear * power);
    }
}

static void finish(const struct rainfall *rain, size_t start, const struct gully_row *shared_row,
                   float damp, size_t count) {
    const struct gully_row row = *shared_row;
    const float *height = rain->height + start, *relief = rain->relief + start;
    const float *water = rain->water + start, per_metre = 1 / rain->spacing;
    const size_t line = rain->stride;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        row.height[i] = height[i];
        row.relief[i] =
            kernel_mix(relief[i], gully_steepness(height + i, line) * per_metre, RELIEF_UPDATE);
        row.moisture[i] += damp * (water[i] - USUAL_WATER) / (water[i] + USUAL_WATER);
    }
}

const struct gully_kernels KERNEL_TABLE(gully_kernels) = {drift, prepare, shed, wear, finish};
