/* The picture of caves: rock that stands above its floor, lit from the north-west. */
#pragma once

#include "generators/draw/canvas.h"

enum { LIGHTING_MARGIN = 8 }; /* in cells */

/* `cells` has a sample for each cell of the picture's window, padded by LIGHTING_MARGIN. */
void lighting_paint(struct job *job, const struct picture *picture, const struct layer *cells);
