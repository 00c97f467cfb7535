#include "generators/world/map_kernels.h"

#include "generators/world/sample_kernels.h"

#include <math.h>

/* In shading the lowest bit is noise that no eye sees, and a fifth of the PNG's size. */
#define SHADED_BITS 0xfefefeU

struct gradient {
    float east, south;
};

KERNEL_INLINE struct gradient gradient_at(const float *value, size_t stride) {
    return (struct gradient){(value[1] - value[-1]) / 2, (value[stride] - *(value - stride)) / 2};
}

KERNEL_INLINE float length_of(struct gradient gradient) {
    return sqrtf(gradient.east * gradient.east + gradient.south * gradient.south);
}

KERNEL_INLINE struct map_color mix_colors(struct map_color from, struct map_color to, float share) {
    return (struct map_color){kernel_mix(from.red, to.red, share),
                              kernel_mix(from.green, to.green, share),
                              kernel_mix(from.blue, to.blue, share)};
}

KERNEL_INLINE struct map_color scale_color(struct map_color color, float red, float green, float blue) {
    return (struct map_color){color.red * red, color.green * green, color.blue * blue};
}

static void ink_lake(float *cover, float *inward, const float *distances, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        cover[i] = kernel_maximum(cover[i], kernel_minimum(0.5F - distances[i], 1));
        inward[i] = kernel_maximum(inward[i], -distances[i]);
    }
}

static void cool(float *temperature, const struct map_planes *planes, size_t start, size_t count) {
    const float *at_sea = planes->temperature + start, *height = planes->height + start;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        temperature[i] = at_sea[i] - SAMPLE_LAPSE_RATE * kernel_maximum(height[i], 0);
}

/* From -1 in full shade to 1 facing a sun in the north-west. Gentle slopes are steepened more than
 * steep ones, so that plains have form and mountains keep theirs. */
KERNEL_INLINE float light_at(const float *height, size_t stride, float rise) {
    const struct gradient gradient = gradient_at(height, stride);
    const float slope = length_of(gradient) * rise;
    const float gain = rise * (0.7F + 0.2F / (0.06F + slope));
    const float facing = (0.78F * gradient.east + 0.62F * gradient.south) * gain;
    return (facing - 0.2F * slope) / (1 + 0.55F * fabsf(facing) + 0.25F * slope);
}

/* Shade is cool and sunlight warm, as on a printed relief map. */
static void shade(const struct color_row *colors, const struct map_planes *planes, size_t start,
                  const struct map_style *style, size_t count) {
    const float *height = planes->height + start, *grain = planes->grain + start;
    const size_t stride = planes->stride;
    const float rise = style->exaggeration / style->pixel_size, mottling = style->grain;
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float light = light_at(height + i, stride, rise);
        const float shadow = kernel_maximum(-light, 0), sun = kernel_maximum(light, 0) * 0.75F;
        /* The darker a biome is, the more it is taken for trees. */
        const float tone = 0.97F + mottling * grain[i] * (2.3F - red[i] * (1 / 115.F));
        red[i] = kernel_mix(red[i] * (tone - 0.58F * shadow), 0.7F * red[i] + 104, sun);
        green[i] = kernel_mix(green[i] * (tone - 0.53F * shadow), 0.7F * green[i] + 98, sun);
        blue[i] = kernel_mix(blue[i] * (tone - 0.36F * shadow), 0.7F * blue[i] + 84, sun);
    }
}

KERNEL_INLINE uint32_t pack_color(struct map_color color) {
    return (uint32_t)((int32_t)(kernel_clamp(color.red, 0, 255) + 0.5F) << 16 |
                      (int32_t)(kernel_clamp(color.green, 0, 255) + 0.5F) << 8 |
                      (int32_t)(kernel_clamp(color.blue, 0, 255) + 0.5F));
}

static void flood(uint32_t *pixels, const struct color_row *colors, const struct map_planes *planes,
                  size_t start, const struct ink *ink, const struct map_style *shared_style,
                  size_t count) {
    const struct map_style style = *shared_style;
    const float *height = planes->height + start, *shore = planes->shore + start;
    const float *cover = ink->cover, *inward = ink->inward;
    const float *red = colors->red, *green = colors->green, *blue = colors->blue;
    const size_t stride = planes->stride;
    const float rise = 0.5F * style.exaggeration / style.pixel_size;
    const struct map_color foam = {196, 232, 228};
    const struct map_color shallows = mix_colors(style.ocean, foam, 0.68F);
    const struct map_color deeps = scale_color(style.ocean, 0.62F, 0.7F, 0.78F);
    const struct map_color fresh_shallows = mix_colors(style.lake, foam, 0.36F);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float depth = kernel_maximum(-height[i], 0);
        const struct gradient bed = gradient_at(height + i, stride);
        const float bed_light = 1 + 0.14F * kernel_clamp(rise * (bed.east + bed.south), -0.6F, 0.6F);
        const float shelf = 0.3F * depth / (depth + 5) + 0.7F * depth / (depth + 110);
        const struct map_color sea = scale_color(
            mix_colors(mix_colors(shallows, style.ocean, shelf), deeps, depth / (depth + 2200)),
            bed_light, bed_light, bed_light);
        const float inland = shore[i] / (length_of(gradient_at(shore + i, stride)) + 1e-3F);

        /* A river is at its plainest where it is a line, and has shallows once it has room. */
        const float room = kernel_minimum(inward[i] * (1 / MAP_SHALLOWS), 1);
        const struct map_color fresh =
            mix_colors(style.river, mix_colors(fresh_shallows, style.lake, room * (2 - room)),
                       kernel_clamp(inward[i] - 0.7F, 0, 1));
        const struct map_color land = mix_colors((struct map_color){red[i], green[i], blue[i]}, fresh, cover[i]);
        const float coastline = 0.42F * kernel_maximum(1 - fabsf(inland) * 0.95F, 0) * (1 - cover[i]);
        const struct map_color color = mix_colors(sea, land, kernel_clamp(inland + 0.5F, 0, 1));
        pixels[i] = SHADED_BITS & pack_color(mix_colors(color, deeps, coastline));
    }
}

const struct map_kernels KERNEL_TABLE(map_kernels) = {ink_lake, cool, shade, flood};
