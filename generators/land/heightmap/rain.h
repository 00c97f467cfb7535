/* Hydraulic erosion. Streams cut down by the root of the area that they drain times their slope:
 * the stream power law, taken in one implicit step (Braun and Willett, 2013). All that they take is
 * laid down again on the low ground (silt.h), so nothing leaves the tray.
 *
 * A flood rises from the lowest cell, always over the lowest ground at its rim, and so enters each
 * hollow by its spillway (Barnes, Lehman and Mulla, 2014). It cuts each cell as it reaches it, so
 * the sides of a new valley turn toward it at once. Each flood takes its areas from the one before.
 * The first follows the rough ground as it was, which keeps valleys from following the grid. */
#pragma once

#include "generators/land/heightmap/tray.h"

/* Returns an eroded copy. `rain` scales how deep streams cut. */
struct tray rain_erode(struct job *job, const struct tray *fresh, uint64_t key, double rain);

/* No more than that spends on a cell. */
enum { RAIN_CELL_WORK = 300 };
