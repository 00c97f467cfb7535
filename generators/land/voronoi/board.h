/* The picture of a partition, as the board of a strategy game. */
#pragma once

#include "generators/draw/canvas.h"

/* It reads no layer, but finds the borders at its own resolution. So they are sharp at any scale.
 */
void voronoi_paint_board(struct job *job, struct picture *picture);
