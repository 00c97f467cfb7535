#include "generators/registry.h"

#include "generators/land/noise/noise.h"
#include "generators/land/terrain/terrain.h"
#include "generators/nature/automaton/automaton.h"
#include "generators/world/world.h"

const struct generator *const registry_generators[] = {
    &noise_generator, &terrain_generator, &world_generator, &automaton_generator, NULL,
};
