/* The features, the graph and the stats of a partition. */
#pragma once

#include "generators/land/voronoi/partition.h"

extern const struct property_definition voronoi_site_properties[], voronoi_polygon_properties[];

/* Adds those that the scene wants. */
void voronoi_add_shapes(struct job *job, struct scene *scene, const struct partition *partition);
