/* The view from above: tiles by height and slope, and a shaded map in their colours. */
#pragma once

#include "generators/draw/canvas.h"

extern const struct legend heightmap_top_legend;

void heightmap_top_fill(struct job *job, const struct layer *elevation, const struct layer *tiles);

/* It needs RELIEF_MARGIN. */
void heightmap_top_paint(struct job *job, struct picture *picture);
