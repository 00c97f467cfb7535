#pragma once

#include "generators/draw/canvas.h"

/* Turf that is lusher where `density` is high, bare earth in the zones, and then the plants. */
void scatter_paint(struct job *job, const struct picture *picture, const struct layer *points,
                   const struct layer *density);
