#include "generators/world/parameters.h"

extern const struct value world_archipelago_json, world_great_continents_json, world_arid_json,
    world_frozen_json;

const struct preset_definition world_presets[] = {
    {"archipelago", &world_archipelago_json},
    {"great_continents", &world_great_continents_json},
    {"arid", &world_arid_json},
    {"frozen", &world_frozen_json},
};

void world_check_parameters(struct job *job, const struct world_parameters *parameters) {
    species_check(job, parameters->plants.parsed, parameters->biomes.parsed);
}
