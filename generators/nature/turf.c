#include "generators/nature/turf.h"

#include "generators/algo/fractal.h"
#include "generators/base/hash.h"

enum { MOTTLE_WAVELENGTH = 48, MOTTLE_OCTAVES = 6, PIXEL_WORK = 4 };

#define MOTTLE_GAIN 0.72
#define MOTTLE_STRENGTH 0.34F
#define LUSH_DARKENING 0.13F

/* Lush ground is greener as well as darker. */
static uint32_t dried(uint32_t color, float dryness) {
    const float red = (float)(color >> 16 & 255) * (1 + 1.3F * dryness);
    const float green = (float)(color >> 8 & 255) * (1 + 0.75F * dryness);
    const float blue = (float)(color & 255) * (1 + 1.2F * dryness);
    return (uint32_t)kernel_clamp(red, 0, 255) << 16 | (uint32_t)kernel_clamp(green, 0, 255) << 8 |
           (uint32_t)kernel_clamp(blue, 0, 255);
}

void turf_paint(struct job *job, const struct picture *picture, uint32_t color,
                const struct layer *growth) {
    const struct job_mark mark = job_mark(job);
    const int64_t scale = (int64_t)picture->scale;
    const struct window pixels = {picture->window.x * scale, picture->window.y * scale,
                                  picture->canvas.width, picture->canvas.height,
                                  picture->window.step};
    const struct fractal mottle = {.type = NOISE_PERLIN,
                                   .interpolation = NOISE_QUINTIC,
                                   .wavelength = (double)(MOTTLE_WAVELENGTH * scale),
                                   .octaves = MOTTLE_OCTAVES,
                                   .lacunarity = 2,
                                   .gain = MOTTLE_GAIN};
    struct fractal_sampler *sampler = fractal_sampler_create(
        job, &mottle, hash_purpose(picture->scene->order.seed, "turf"), &pixels);
    for (size_t row = 0; row < pixels.height; row++) {
        job_spend(job, PIXEL_WORK * pixels.width);
        const float *noise = fractal_sampler_next_row(sampler);
        const float *lush = growth ? picture_field_row(picture, growth, row) : NULL;
        uint32_t *out = picture_pixel_row(picture, row);
        for (size_t i = 0; i < pixels.width; i++)
            out[i] =
                dried(color, MOTTLE_STRENGTH * noise[i] - (lush ? LUSH_DARKENING * lush[i] : 0));
    }
    job_rewind(job, mark);
}
