/* For painters that choose one colour for each cell. Colours are 0xRRGGBB. */
#pragma once

#include "generators/draw/canvas.h"

/* Fills the square of pixels of each cell in one row of the picture's window. */
void cell_painter_row(struct job *job, const struct picture *picture, size_t row,
                      const uint32_t *colors);

/* For each cell, how much of its surroundings has that id, from 0 to 255: a soft blur that reaches
 * twice the radius. Beyond the grid nothing has it. */
const uint8_t *cell_painter_haze(struct job *job, const struct layer *tilemap, uint32_t id,
                                 size_t radius);

/* `share` is that of `to`, from 0 to 1. */
static inline uint32_t color_mix(uint32_t from, uint32_t to, float share) {
    const uint32_t more = (uint32_t)(share * 256), less = 256 - more;
    return (((from & 0xff00ff) * less + (to & 0xff00ff) * more) >> 8 & 0xff00ff) |
           (((from & 0x00ff00) * less + (to & 0x00ff00) * more) >> 8 & 0x00ff00);
}

/* As seen through coloured glass. */
static inline uint32_t color_filter(uint32_t color, uint32_t glass) {
    uint32_t seen = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        seen |= (color >> shift & 255) * (glass >> shift & 255) / 255 << shift;
    return seen;
}

/* Toward white, up to 1, or toward black, down to -1. */
static inline uint32_t color_lighten(uint32_t color, float amount) {
    return amount < 0 ? color_mix(color, 0, -amount) : color_mix(color, 0xffffff, amount);
}
