#include "generators/registry.h"

#include "generators/land/heightmap/heightmap.h"
#include "generators/land/noise/noise.h"
#include "generators/land/terrain/terrain.h"
#include "generators/land/voronoi/voronoi.h"
#include "generators/nature/automaton/automaton.h"
#include "generators/nature/caves/caves.h"
#include "generators/nature/forest/forest.h"
#include "generators/nature/sand/sand.h"
#include "generators/nature/scatter/scatter.h"
#include "generators/world/voxels/voxels.h"
#include "generators/world/world.h"

// clang-format off
const struct generator *const registry_generators[] = {
    &noise_generator,
    &terrain_generator,
    &heightmap_generator,
    &world_generator,
    &voronoi_generator,
    &voxels_generator,
    &automaton_generator,
    &caves_generator,
    &sand_generator,
    &scatter_generator,
    &forest_generator,
    NULL,
};
// clang-format on
