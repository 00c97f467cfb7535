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
