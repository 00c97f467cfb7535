#pragma once

#include "generators/world/map_kernels.h"
#include "generators/world/sketch.h"

/* Rivers and lakes at the size of the map's pixels, and `bank` pixels of the land beside them. */
struct ink map_water_ink(struct sketch sketch, const struct map_planes *planes, float bank);
