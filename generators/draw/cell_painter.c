#include "generators/draw/cell_painter.h"

#include <string.h>

void cell_painter_row(struct job *job, const struct picture *picture, size_t row,
                      const uint32_t *colors) {
    const size_t scale = picture->scale, width = picture->canvas.width;
    uint32_t *first = picture_pixel_row(picture, row * scale);
    job_spend(job, width * scale);
    for (size_t i = 0; i < picture->window.width; i++)
        for (size_t k = 0; k < scale; k++)
            first[i * scale + k] = colors[i];
    for (size_t k = 1; k < scale; k++)
        memcpy(first + k * width, first, width * sizeof *first);
}

/* A running mean down each column, which it writes as a row: two of them blur both ways. */
static void blur_and_turn(struct job *job, const uint8_t *from, uint8_t *to, size_t width,
                          size_t height, size_t radius) {
    const struct job_mark mark = job_mark(job);
    const uint32_t reciprocal = (uint32_t)size_divide_up(1 << 16, 2 * radius + 1);
    uint32_t *sums = job_allocate_zeroed(job, width, sizeof *sums);
    for (size_t lead = 0; lead < height + radius; lead++) {
        job_spend(job, 2 * width);
        for (size_t x = 0; lead < height && x < width; x++)
            sums[x] += from[lead * width + x];
        for (size_t x = 0; lead > 2 * radius && x < width; x++)
            sums[x] -= from[(lead - 2 * radius - 1) * width + x];
        for (size_t x = 0; lead >= radius && x < width; x++)
            to[x * height + lead - radius] = (uint8_t)(sums[x] * reciprocal >> 16);
    }
    job_rewind(job, mark);
}

const uint8_t *cell_painter_haze(struct job *job, const struct layer *tilemap, uint32_t id,
                                 size_t radius) {
    const size_t count = tilemap->samples.count;
    uint8_t *haze = JOB_ARRAY(job, uint8_t, count);
    const struct job_mark mark = job_mark(job);
    uint8_t *turned = JOB_ARRAY(job, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        haze[i] = samples_integer_at(&tilemap->samples, i) == id ? UINT8_MAX : 0;
    for (int pass = 0; pass < 2; pass++) {
        blur_and_turn(job, haze, turned, tilemap->width, tilemap->height, radius);
        blur_and_turn(job, turned, haze, tilemap->height, tilemap->width, radius);
    }
    job_rewind(job, mark);
    return haze;
}
