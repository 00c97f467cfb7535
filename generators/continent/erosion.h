/* Erosion: from a region's outline to ground with valleys, lake basins and drowned inlets.
 *
 * Method: the ground rises toward its uplift while streams cut it down by the stream power law,
 * solved implicitly from the coast upward (Braun and Willett 2013). Drainage and heights are found
 * in turn, many times on the coarsest lattice and a few times on each finer one, so the great
 * valleys of a far view are those of a near one. */
#pragma once

#include "generators/continent/drainage.h"
#include "generators/continent/outline.h"

/* Sea that the outline puts farther out than this never becomes land. */
#define EROSION_POOL_SHORE (-2000.F)

/* The slope from the shore to a node, unless its river comes to it already higher. */
#define EROSION_STEEPEST_COAST 0.4F

struct landscape {
    struct outline outline;
    struct drainage drainage; /* routed over the finished heights */
};

/* `land` holds all of the region's land, at the outline's level. */
struct landscape erosion_shape(struct job *job, const struct geography *geography,
                               struct region region, struct patch land, int level);

/* About the height that erosion leaves of an uplift, for views too far to solve. */
float erosion_remainder(const struct geography *geography);
