/* The ground at any level: a continent's solved lattice, refined one level at a time.
 *
 * Each level cuts gullies down the slopes that the coarser ones made, roughens the coast, and is
 * then fitted to the shores of the sea, the lakes and the rivers. The water is fixed, and the
 * ground yields to it. */
#pragma once

#include "generators/continent/continent.h"

/* Planes over a patch, or over a window. */
struct ground {
    struct patch patch;
    float *height; /* before the beds of rivers are cut */
    float *shore; /* as in the outline, up to GROUND_FAR_SHORE spacings; it has the height's sign */
    float *relief;                 /* about how steep the land around is */
    float *temperature, *moisture; /* at sea level, and not yet within 0 to 1 */
    struct continent_list continents;
};

/* At the window's samples. Its planes may be changed. */
struct ground ground_sample(struct job *job, const struct geography *geography,
                            const struct window *window);
