/* Layers at the size of a picture. Fields follow a Catmull-Rom spline, whose slope is continuous,
 * so that shading shows no facets. A tilemap's cells stay square, or hexagonal. */
#pragma once

#include "generators/model/layer.h"

struct resampling {
    size_t scale;         /* pixels per sample */
    size_t sample_margin; /* that the layer has; beyond it, its edge repeats */
    size_t pixel_margin;  /* that the result has */
    /* A field keeps its cells where they show: if they are hexagons, or clear at its minimum. */
    bool keeps_clear;
};

/* The sample margin from which a pixel margin can be filled exactly. */
size_t resample_margin(size_t pixel_margin, size_t scale);

struct layer resample_layer(struct job *job, const struct layer *layer,
                            struct resampling resampling);
