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

enum { STAMP_RUN = 4 * KERNEL_LANES }; /* in bytes */

/* For each byte of a run of pixels. Light is reckoned from the shade, which makes it warm. */
struct stamp_ink {
    uint16_t shade[STAMP_RUN], light[STAMP_RUN];
};

KERNEL_INLINE void stamp_run(uint8_t *bytes, const uint8_t *dimmings, const uint8_t *gains,
                             const struct stamp_ink *ink, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint16_t shaded =
            (uint16_t)(bytes[i] * (256 - dimmings[i]) + ink->shade[i] * dimmings[i] + 128);
        const int16_t lit = (int16_t)((shaded >> 8) + ((uint16_t)(ink->light[i] * gains[i]) >> 7));
        bytes[i] = (uint8_t)(lit < UINT8_MAX ? lit : UINT8_MAX);
    }
}

static void stamp(uint32_t *pixels, size_t stride, const struct stamping *shared) {
    const struct stamping stamping = *shared;
    uint64_t shade = 0, light = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const float own = channel(stamping.color, shift) - channel(STAMP_SHADE, shift);
        shade |= (uint64_t)(STAMP_SHADE >> shift & 255) << 2 * shift;
        light |= (uint64_t)(int32_t)kernel_clamp(own * stamping.tone, 0, 255) << 2 * shift;
    }
    struct stamp_ink ink;
    for (size_t i = 0; i < STAMP_RUN; i += 4) {
        __builtin_memcpy(ink.shade + i, &shade, sizeof shade);
        __builtin_memcpy(ink.light + i, &light, sizeof light);
    }
    const size_t length = 4 * stamping.width, whole = length - length % STAMP_RUN;
    for (size_t j = 0; j < stamping.height; j++) {
        uint8_t *row = (uint8_t *)(pixels + j * stride);
        const uint8_t *dimmings = (const uint8_t *)(stamping.cells + 2 * j * stamping.stride);
        const uint8_t *gains = dimmings + 4 * stamping.stride;
        for (size_t i = 0; i < whole; i += STAMP_RUN)
            stamp_run(row + i, dimmings + i, gains + i, &ink, STAMP_RUN);
        if (whole < length)
            stamp_run(row + whole, dimmings + whole, gains + whole, &ink, length - whole);
    }
}

const struct paint_kernels KERNEL_TABLE(paint_kernels) = {slopes, normals, tint,
                                                          shade,  pack,    stamp};
