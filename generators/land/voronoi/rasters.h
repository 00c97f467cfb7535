/* The tilemaps and fields of a partition. */
#pragma once

#include "generators/land/voronoi/partition.h"

/* Adds those that the scene wants. */
void voronoi_add_rasters(struct job *job, struct scene *scene, const struct partition *partition);
