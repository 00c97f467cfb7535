#include "generators/draw/ramp.h"

struct ramp ramp_from_gradient(struct job *job, const struct gradient_point *points, size_t count) {
    struct ramp_stop *stops = JOB_ARRAY(job, struct ramp_stop, count);
    for (size_t i = 0; i < count; i++) {
        const float from = points[i ? i - 1 : 0].value, to = points[i].value;
        stops[i] = ramp_stop_over((from + to) / 2, to - from, points[i].color);
    }
    return (struct ramp){stops, count};
}

struct color_row ramp_allocate_row(struct job *job, size_t count) {
    float *channels = JOB_ARRAY(job, float, 3 * count);
    return (struct color_row){channels, channels + count, channels + 2 * count};
}

void ramp_apply(struct job *job, struct ramp ramp, const float *values, const float *sharpest,
                const struct color_row *colors, size_t count) {
    job_spend(job, count * (1 + ramp.count / 2));
    paint_kernels(job->host->kernels)->tint(colors, values, sharpest, ramp, count);
}

void ramp_paint(struct job *job, const struct picture *picture, const struct layer *field,
                struct ramp ramp) {
    const size_t width = picture->canvas.width;
    const struct color_row colors = ramp_allocate_row(job, width);
    float *unlimited = JOB_ARRAY(job, float, width);
    for (size_t i = 0; i < width; i++)
        unlimited[i] = FLT_MAX;
    uint32_t *spare = field->colors.clear_at_minimum ? JOB_ARRAY(job, uint32_t, width) : NULL;
    for (size_t row = 0; row < picture->canvas.height; row++) {
        const float *values = picture_field_row(picture, field, row);
        uint32_t *pixels = picture_pixel_row(picture, row);
        ramp_apply(job, ramp, values, unlimited, &colors, width);
        paint_kernels(job->host->kernels)->pack(spare ? spare : pixels, &colors, width);
        for (size_t i = 0; spare && i < width; i++)
            pixels[i] = values[i] > (float)field->minimum ? spare[i] : pixels[i];
    }
}
