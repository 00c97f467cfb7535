#include "generators/world/map_kernels.h"

#include "generators/base/integers.h"
#include "generators/world/sample_kernels.h"

#include <math.h>

/* In shading the lowest bit is noise that no eye sees, and a fifth of the PNG's size. */
#define SHADED_BITS 0xfefefeU

#define FOAM ((struct map_color){196, 232, 228})
#define BANK ((struct map_color){205, 196, 158})

enum { WET_RUN = 32 };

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

KERNEL_INLINE struct map_color scale_color(struct map_color color, float red, float green,
                                           float blue) {
    return (struct map_color){color.red * red, color.green * green, color.blue * blue};
}

static void ink_lake(const struct ink *ink, const float *distances, const float *heights,
                     float level, size_t count) {
    float *cover = ink->cover, *inward = ink->inward, *depth = ink->depth;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        cover[i] = kernel_maximum(cover[i], kernel_minimum(0.5F - distances[i], 1));
        inward[i] = kernel_maximum(inward[i], -distances[i]);
        depth[i] = kernel_maximum(depth[i], distances[i] < 0 ? level - heights[i] : 0);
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
KERNEL_INLINE float light_on(struct gradient gradient, float bump, float rise) {
    const float slope = length_of(gradient) * rise;
    const float gain = rise * (0.7F + 0.2F / (0.06F + slope));
    const float facing = (0.78F * gradient.east + 0.62F * gradient.south) * gain;
    return (facing - 0.14F * slope + bump * gain) / (1 + 0.5F * fabsf(facing) + 0.32F * slope);
}

/* Bumps catch light from the whole sky, which keeps detail in the shade. */
KERNEL_INLINE float light_at(const float *height, size_t stride, float rise, float sky) {
    const float bump = *height - (height[1] + height[-1] + height[stride] + *(height - stride)) / 4;
    return light_on(gradient_at(height, stride), sky * bump, rise);
}

/* Shade is cool and sunlight warm, as on a printed relief map. */
KERNEL_INLINE struct map_color shade_color(struct map_color color, float light, float mottle,
                                           float moisture) {
    const float shadow = kernel_maximum(-light, 0), sun = kernel_maximum(light, 0) * 0.9F;
    /* The greener it is, the paler where it is dry. */
    const float growth = kernel_clamp((color.green - color.red + 12) * (1.F / 30), 0.25F, 1);
    const float tone = 0.98F + 0.5F * mottle;
    const float dry = growth * (0.5F * mottle - 0.26F * (kernel_clamp(moisture, 0, 1) - 0.6F));
    /* Dark things, such as woods, keep their colour in the sun. */
    const float glare = kernel_minimum(color.green * (1 / 150.F), 1);
    return (struct map_color){
        kernel_mix(color.red * (tone + dry - 0.58F * shadow), 0.72F * color.red + 108 * glare, sun),
        kernel_mix(color.green * (tone + 0.45F * dry - 0.53F * shadow),
                   0.72F * color.green + 102 * glare, sun),
        kernel_mix(color.blue * (tone + 0.5F * dry - 0.4F * shadow),
                   0.72F * color.blue + 86 * glare * glare, sun)};
}

static void shade(const struct color_row *colors, const struct map_planes *planes, size_t start,
                  const float *grain, const struct map_style *style, size_t count) {
    const float *height = planes->height + start, *moisture = planes->moisture + start;
    const size_t stride = planes->stride;
    const float rise = style->exaggeration / style->pixel_size, mottling = style->grain,
                sky = style->sky;
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const struct map_color color =
            shade_color((struct map_color){red[i], green[i], blue[i]},
                        light_at(height + i, stride, rise, sky), mottling * grain[i], moisture[i]);
        red[i] = color.red;
        green[i] = color.green;
        blue[i] = color.blue;
    }
}

KERNEL_INLINE uint32_t pack_color(struct map_color color) {
    return (uint32_t)((int32_t)(kernel_clamp(color.red, 0, 255) + 0.5F) << 16 |
                      (int32_t)(kernel_clamp(color.green, 0, 255) + 0.5F) << 8 |
                      (int32_t)(kernel_clamp(color.blue, 0, 255) + 0.5F));
}

static uint32_t shade_one(uint32_t color, float east, float south, float moisture,
                          const struct map_style *style) {
    const float light = light_on((struct gradient){east, south}, 0, style->exaggeration);
    return pack_color(shade_color(map_color_of(color), light, 0, moisture));
}

/* Where a river is a mere line it has its plain colour. Given room, it has shallows and a bank. */
static void wet_run(const struct color_row *colors, const float *grain, const struct ink *ink,
                    const struct map_style *shared_style, size_t count) {
    const struct map_style style = *shared_style;
    const float *cover = ink->cover, *inward = ink->inward, *lake_depth = ink->depth;
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    const struct map_color shallows = mix_colors(style.lake, FOAM, 0.42F);
    const struct map_color deeps = scale_color(style.lake, 0.74F, 0.83F, 0.92F);
    const float fraying = 0.07F * style.bank, per_bank = 1 / (style.bank + 1e-3F);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float edge = inward[i] + fraying * kernel_clamp(grain[i], -1, 1);
        const float share =
            cover[i] + kernel_clamp(edge + 0.5F, 0, 1) - kernel_clamp(inward[i] + 0.5F, 0, 1);
        const float bare =
            (inward[i] > -style.bank ? 0.62F : 0) * kernel_clamp(1 + 1.3F * edge * per_bank, 0, 1);
        const float depth = lake_depth[i] + 0.3F * kernel_clamp(edge * style.pixel_size, 0, 12);
        const struct map_color open = mix_colors(shallows, deeps, depth / (depth + 4));
        const struct map_color water =
            mix_colors(style.river, open, kernel_clamp(0.7F * edge - 0.3F, 0, 1));
        const struct map_color land = {red[i], green[i], blue[i]};
        const struct map_color color =
            mix_colors(mix_colors(land, BANK, bare * kernel_minimum(style.bank, 1)), water, share);
        red[i] = color.red;
        green[i] = color.green;
        blue[i] = color.blue;
    }
}

static bool is_inked(const float *cover, const float *inward, float bank) {
    int32_t inked = 0;
    for (size_t i = 0; i < WET_RUN; i++)
        inked |= (cover[i] > 0) | (inward[i] > -0.5F - bank);
    return inked;
}

/* Most runs of pixels have neither water nor a bank, and are passed over. */
static void wet(const struct color_row *colors, const float *grain, const struct ink *ink,
                const struct map_style *style, size_t count) {
    for (size_t at = 0; at < count; at += WET_RUN) {
        const size_t length = size_minimum(count - at, WET_RUN);
        if (length < WET_RUN || is_inked(ink->cover + at, ink->inward + at, style->bank))
            wet_run(&(struct color_row){colors->red + at, colors->green + at, colors->blue + at},
                    grain + at, &(struct ink){ink->cover + at, ink->inward + at, ink->depth + at},
                    style, length);
    }
}

static void flood(uint32_t *pixels, const struct color_row *colors, const struct map_planes *planes,
                  size_t start, const float *fresh, const struct map_style *style, size_t count) {
    const float *height = planes->height + start, *shore = planes->shore + start;
    const float *red = colors->red, *green = colors->green, *blue = colors->blue;
    const size_t stride = planes->stride;
    const float rise = 0.5F * style->exaggeration / style->pixel_size;
    const struct map_color ocean = style->ocean, shallows = mix_colors(ocean, FOAM, 0.66F);
    const struct map_color deeps = scale_color(ocean, 0.7F, 0.78F, 0.85F);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float depth = kernel_maximum(-height[i], 0);
        const struct gradient bed = gradient_at(height + i, stride);
        const float light = 1 + 0.1F * kernel_clamp(rise * (bed.east + bed.south), -0.5F, 0.5F);
        const float shelf = depth * (depth + 30) / ((depth + 2.2F) * (depth + 70));
        const struct map_color sea = scale_color(
            mix_colors(mix_colors(shallows, ocean, shelf), deeps, depth / (depth + 2200)), light,
            light, light);
        const float inland = shore[i] / (length_of(gradient_at(shore + i, stride)) + 1e-3F);
        const float coastline = 0.45F * kernel_maximum(1 - fabsf(inland), 0) * (1 - fresh[i]);
        const struct map_color land = {red[i], green[i], blue[i]};
        const float tide = fresh[i] * kernel_maximum(1 - shore[i] * (1 / MAP_TIDE), 0);
        const struct map_color color =
            mix_colors(land, sea, kernel_clamp(kernel_maximum(0.5F - inland, tide), 0, 1));
        pixels[i] = SHADED_BITS & pack_color(mix_colors(color, deeps, coastline));
    }
}

static void pack(uint32_t *pixels, const struct color_row *colors, size_t count) {
    const float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        pixels[i] = SHADED_BITS & pack_color((struct map_color){red[i], green[i], blue[i]});
}

static void round_off(uint32_t *pixels, const uint32_t *painted, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        pixels[i] = SHADED_BITS & painted[i];
}

const struct map_kernels KERNEL_TABLE(map_kernels) = {ink_lake, cool,  shade, shade_one,
                                                      wet,      flood, pack,  round_off};
