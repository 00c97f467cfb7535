/* Soils: what lies on the rock in each biome, or on the bed of each kind of water. */
#pragma once

#include "generators/world/biomes.h"
#include "generators/world/voxels/blocks.h"

enum { SOILS_DEEPEST = 32 };

struct soil {
    uint8_t top, below; /* blocks */
    uint8_t depth;      /* of both together; 0 where the climate decides */
};

extern const struct parameter soils_row;

/* A parameter's `read`: takes an array of such rows. */
const void *soils_read(struct job *job, struct value *table, struct place place);

/* One for each entry of the legend: the table's, or else the usual one for a biome of that name
 * or for the one that it grows like. Refuses a row that names no biome. */
const struct soil *soils_by_biome(struct job *job, const struct content *table,
                                  const struct biome_table *biomes);

struct soil soil_by_climate(float temperature, float moisture);
