/* The view from the side, for platformers. A tile is a metre square, the rows run from the sky
 * down, and the ground's range of heights lies midway between the first and the last. */
#pragma once

#include "generators/draw/canvas.h"

extern const struct legend heightmap_side_legend;

/* How far below the top edge of `rows` tiles a height lies. */
double heightmap_side_y(const struct layer *elevation, size_t rows, double height);

/* A tile is solid if its centre is under the ground. `deposits` has one number for each column. */
void heightmap_side_fill(struct job *job, const struct layer *elevation, const float *deposits,
                         const struct layer *tiles);

void heightmap_side_paint(struct job *job, struct picture *picture);
