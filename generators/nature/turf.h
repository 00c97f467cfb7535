/* The ground that plants are drawn on. */
#pragma once

#include "generators/draw/canvas.h"

/* Fills the picture with a colour, mottled so that it looks like ground. `growth` is NULL, or a
 * field from 0 to 1 of where it is lusher. */
void turf_paint(struct job *job, const struct picture *picture, uint32_t color,
                const struct layer *growth);
