/* Pixels, and what a painter is given to fill them. Pictures are never hashed: a release may
 * restyle them, and then raises CANVAS_LOOK. */
#pragma once

#include "generators/model/scene.h"

enum { CANVAS_LOOK = 1 };

/* A pixel's top byte is its transparency, so that a plain 0xRRGGBB is opaque. */
#define CANVAS_CLEAR 0xff000000U

struct canvas {
    size_t width, height;
    uint32_t *pixels; /* 0xTTRRGGBB, row by row; the colour is not multiplied by the opacity */
    bool transparent; /* without this, every pixel is opaque */
    bool grey;        /* the three channels are equal */
    bool grainy;      /* a painter's hint that pixels seldom repeat, as in hill shading */
};

/* The scene's rasters have one sample for each pixel, and `margin` more on every side. Its
 * window is padded to match, and its features are those that meet the padded window. */
struct picture {
    const struct scene *scene;
    struct window window; /* what the canvas shows: unpadded */
    size_t scale;         /* a sample sits at the centre of its scale x scale pixels */
    size_t margin;
    double pixel_size; /* in units */
    struct canvas canvas;
};

static inline uint32_t *picture_pixel_row(const struct picture *picture, size_t row) {
    return picture->canvas.pixels + row * picture->canvas.width;
}

/* The index of the sample under the first pixel of a row. */
static inline size_t picture_row_start(const struct picture *picture, const struct layer *layer,
                                       size_t row) {
    return (row + picture->margin) * layer->width + picture->margin;
}

static inline const float *picture_field_row(const struct picture *picture,
                                             const struct layer *field, size_t row) {
    return (const float *)field->samples.data + picture_row_start(picture, field, row);
}
