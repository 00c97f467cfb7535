#include "generators/draw/paint_kernels.h"

#include <math.h>

#define SUN_SIDEWAYS 0.7071F /* of a sun 45 degrees high, along each axis, for 1 upward */
#define SEA_BED_RELIEF 0.22F
#define DEEPEST_DARKENING 0.35F
#define SURF_PIXELS 1.6F
#define SURF_OPACITY 0.45F

static void slopes(const struct slope_row *slopes, const float *heights, size_t stride, float rise,
                   size_t count) {
    const float *west = heights - 1, *north = heights - stride, *south = heights + stride;
    float *light = slopes->light, *change = slopes->change;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float eastward = (heights[i + 1] - west[i]) / 2,
                    southward = (south[i] - north[i]) / 2;
        const float square = eastward * eastward + southward * southward;
        const float facing = 1 + SUN_SIDEWAYS * rise * (eastward + southward);
        light[i] = kernel_maximum(facing, 0) / sqrtf(1 + rise * rise * square);
        change[i] = sqrtf(square) + 1e-6F;
    }
}

KERNEL_INLINE uint32_t pack_pixel(float red, float green, float blue) {
    return (uint32_t)((int32_t)(kernel_clamp(red, 0, 255) + 0.5F) << 16 |
                      (int32_t)(kernel_clamp(green, 0, 255) + 0.5F) << 8 |
                      (int32_t)(kernel_clamp(blue, 0, 255) + 0.5F));
}

static void normals(uint32_t *pixels, const float *heights, size_t stride, float rise,
                    size_t count) {
    const float *west = heights - 1, *north = heights - stride, *south = heights + stride;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float east = (west[i] - heights[i + 1]) / 2 * rise;
        const float up_the_picture = (south[i] - north[i]) / 2 * rise;
        const float scale = 127.5F / sqrtf(1 + east * east + up_the_picture * up_the_picture);
        pixels[i] =
            pack_pixel(127.5F + east * scale, 127.5F + up_the_picture * scale, 127.5F + scale);
    }
}

KERNEL_INLINE float channel(uint32_t color, int shift) {
    return (float)(color >> shift & 255);
}

static void fill(const struct color_row *colors, uint32_t color, size_t count) {
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        red[i] = channel(color, 16);
        green[i] = channel(color, 8);
        blue[i] = channel(color, 0);
    }
}

static void tint(const struct color_row *colors, const float *values, const float *blur,
                 struct ramp_stop stop, size_t count) {
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float share = kernel_clamp(
            (values[i] - stop.position) / kernel_maximum(stop.width, blur[i]) + 0.5F, 0, 1);
        red[i] = kernel_mix(red[i], channel(stop.color, 16), share);
        green[i] = kernel_mix(green[i], channel(stop.color, 8), share);
        blue[i] = kernel_mix(blue[i], channel(stop.color, 0), share);
    }
}

/* Shade is cool and sunlight warm, as on a printed relief map. */
static void shade(const struct color_row *colors, const float *heights,
                  const struct slope_row *slopes, float deepest, size_t count) {
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    const float *light = slopes->light, *change = slopes->change;
    const float darkening = DEEPEST_DARKENING / kernel_minimum(deepest, -1);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float offshore = -heights[i] / change[i]; /* in pixels */
        const float wet = kernel_clamp(offshore + 0.5F, 0, 1);
        const float surf =
            SURF_OPACITY * wet * kernel_clamp(1 - offshore * (1 / SURF_PIXELS), 0, 1);
        const float lit = (light[i] - 1) * kernel_mix(1, SEA_BED_RELIEF, wet);
        const float shadow = kernel_maximum(-lit, 0), sun = kernel_maximum(lit, 0) * 0.62F + surf;
        const float clear = 1 - darkening * kernel_minimum(heights[i], 0);
        red[i] = kernel_mix(red[i] * (clear - 0.66F * shadow), 255, sun);
        green[i] = kernel_mix(green[i] * (clear - 0.60F * shadow), 250, sun);
        blue[i] = kernel_mix(blue[i] * (clear - 0.44F * shadow), 226, sun);
    }
}

static void pack(uint32_t *pixels, const struct color_row *colors, size_t count) {
    const float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        pixels[i] = pack_pixel(red[i], green[i], blue[i]);
}

const struct paint_kernels KERNEL_TABLE(paint_kernels) = {slopes, normals, fill, tint, shade, pack};
