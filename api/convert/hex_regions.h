/* The regions of a hexagonal tilemap. */
#pragma once

#include "api/convert/shape.h"
#include "generators/model/layer.h"

/* Adds to the shape of each legend entry the rings that run along the sides of its cells. */
void hex_regions_trace(struct job *job, const struct layer *tilemap, struct shape *regions);
