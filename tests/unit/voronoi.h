/* Sets of sites that are hard on a Voronoi diagram. */
#pragma once

#include "generators/algo/voronoi/voronoi.h"

enum { SITE_FAMILIES = 12 };

/* Up to 90 sites in and around a square from 0 to `side`, which is at least 40. */
struct sites sites_of_family(int family, uint64_t seed, int32_t side);
