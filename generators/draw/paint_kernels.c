#include "generators/draw/paint_kernels.h"

#include "generators/model/field_kernels.h"

#include <math.h>

#define SUN_SIDEWAYS 0.7071F /* of a sun 45 degrees high, along each axis, for 1 upward */
#define SEA_BED_RELIEF 0.22F
#define DEEPEST_DARKENING 0.35F
#define STAMP_SHADE 0x0a1a20U
#define SURF_PIXELS 1.6F
#define SURF_OPACITY 0.45F
/* In shading the lowest bit is noise that no eye sees, and a fifth of the PNG's size. */
#define SHADED_BITS 0xfefefeU

static void slopes(const struct slope_row *slopes, const float *heights, size_t stride, float rise,
                   size_t count) {
    const float *west = heights - 1, *north = heights - stride, *south = heights + stride;
    float *light = slopes->light, *run = slopes->run;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float eastward = (heights[i + 1] - west[i]) / 2,
                    southward = (south[i] - north[i]) / 2;
        const float square = eastward * eastward + southward * southward;
        const float facing = 1 + SUN_SIDEWAYS * rise * (eastward + southward);
        light[i] = kernel_maximum(facing, 0) / sqrtf(1 + rise * rise * square);
        run[i] = 1 / (sqrtf(square) + FLT_EPSILON);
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
    return (float)(int32_t)(color >> shift & 255);
}

KERNEL_INLINE void fill_run(const struct color_row *colors, size_t start, size_t end,
                            uint32_t color) {
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = start; i < end; i++) {
        red[i] = channel(color, 16);
        green[i] = channel(color, 8);
        blue[i] = channel(color, 0);
    }
}

KERNEL_INLINE float stop_share(struct ramp_stop stop, float value, float sharpest) {
    return kernel_clamp((value - stop.position) * kernel_minimum(stop.sharpness, sharpest) + 0.5F,
                        0, 1);
}

/* Exact at shares of 0 and 1, so that passing over such a stop changes no pixel. */
KERNEL_INLINE void tint_run(const struct color_row *colors, size_t start, size_t end,
                            const float *values, const float *sharpest, struct ramp_stop stop) {
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = start; i < end; i++) {
        const float share = stop_share(stop, values[i], sharpest[i]);
        red[i] = red[i] * (1 - share) + channel(stop.color, 16) * share;
        green[i] = green[i] * (1 - share) + channel(stop.color, 8) * share;
        blue[i] = blue[i] * (1 - share) + channel(stop.color, 0) * share;
    }
}

/* A short run of pixels spans few of the stops, and the rest are passed over. */
static void tint(const struct color_row *colors, const float *values, const float *sharpest,
                 struct ramp ramp, size_t count) {
    enum { RUN = 64 };
    const struct field_kernels *fields = &KERNEL_TABLE(field_kernels);
    for (size_t start = 0; start < count; start += RUN) {
        const size_t end = start + RUN < count ? start + RUN : count;
        const struct field_span span = fields->span(values + start, end - start);
        const float softest = fields->span(sharpest + start, end - start).lowest;
        size_t base = ramp.count - 1;
        while (base > 0 && stop_share(ramp.stops[base], span.lowest, softest) < 1)
            base--;
        fill_run(colors, start, end, ramp.stops[base].color);
        for (size_t next = base + 1; next < ramp.count; next++)
            if (stop_share(ramp.stops[next], span.highest, softest) > 0)
                tint_run(colors, start, end, values, sharpest, ramp.stops[next]);
    }
}

/* Shade is cool and sunlight warm, as on a printed relief map. */
static void shade(uint32_t *pixels, const struct color_row *colors, const float *heights,
                  const struct slope_row *slopes, float deepest, size_t count) {
    const float *red = colors->red, *green = colors->green, *blue = colors->blue;
    const float *light = slopes->light, *run = slopes->run;
    const float darkening = DEEPEST_DARKENING / kernel_minimum(deepest, -1);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float offshore = -heights[i] * run[i]; /* in pixels */
        const float wet = kernel_clamp(offshore + 0.5F, 0, 1);
        const float surf =
            SURF_OPACITY * wet * kernel_clamp(1 - offshore * (1 / SURF_PIXELS), 0, 1);
        const float lit = (light[i] - 1) * kernel_mix(1, SEA_BED_RELIEF, wet);
        const float shadow = kernel_maximum(-lit, 0), sun = kernel_maximum(lit, 0) * 0.62F + surf;
        const float clear = 1 - darkening * kernel_minimum(heights[i], 0);
        pixels[i] =
            SHADED_BITS & pack_pixel(kernel_mix(red[i] * (clear - 0.66F * shadow), 255, sun),
                                     kernel_mix(green[i] * (clear - 0.60F * shadow), 250, sun),
                                     kernel_mix(blue[i] * (clear - 0.44F * shadow), 226, sun));
    }
}

static void pack(uint32_t *pixels, const struct color_row *colors, size_t count) {
    const float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        pixels[i] = pack_pixel(red[i], green[i], blue[i]);
}

/* Light is reckoned from the colour of shade, which makes it warm. */
static void stamp(uint32_t *pixels, size_t stride, const struct stamping *stamping) {
    const float unit = 1.F / PAINT_STAMP_UNIT, tone = stamping->tone * unit;
    const float red = (channel(stamping->color, 16) - channel(STAMP_SHADE, 16)) * tone;
    const float green = (channel(stamping->color, 8) - channel(STAMP_SHADE, 8)) * tone;
    const float blue = (channel(stamping->color, 0) - channel(STAMP_SHADE, 0)) * tone;
    const uint32_t *cells = stamping->cells;
    const size_t width = stamping->width;
    for (size_t j = 0; j < stamping->height; j++, pixels += stride, cells += stamping->stride) {
        EACH_LANE
        for (size_t i = 0; i < width; i++) {
            const uint32_t under = pixels[i];
            const float dimming = (float)(int32_t)(cells[i] >> 16) * unit;
            const float gain = (float)(int32_t)(cells[i] & 0xffff);
            pixels[i] =
                (uint32_t)(int32_t)(channel(under, 24) * (1 - dimming) + 0.5F) << 24 |
                pack_pixel(
                    kernel_mix(channel(under, 16), channel(STAMP_SHADE, 16), dimming) + red * gain,
                    kernel_mix(channel(under, 8), channel(STAMP_SHADE, 8), dimming) + green * gain,
                    kernel_mix(channel(under, 0), channel(STAMP_SHADE, 0), dimming) + blue * gain);
        }
    }
}

const struct paint_kernels KERNEL_TABLE(paint_kernels) = {slopes, normals, tint,
                                                          shade,  pack,    stamp};
