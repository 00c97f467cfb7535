/* Thermal erosion (after Musgrave, Kolb and Mace, 1989): wherever the ground is steeper than its
 * angle of repose, some of the excess slides down.
 *
 * The slope is that of the whole gradient, not of the drop to one neighbour, so a heap settles into
 * a cone and not a pyramid. */
#pragma once

#include "generators/land/heightmap/tray.h"

enum { TALUS_CELL_WORK = 8 }; /* for each pass */

/* The slope of that angle, in grains a cell. */
float talus_slope(const struct tray *tray, double degrees);

/* With a slope of 0 this is plain diffusion. `pace` is at most 1. */
void talus_slide(struct job *job, const struct tray *tray, float slope, float pace, int64_t passes);
