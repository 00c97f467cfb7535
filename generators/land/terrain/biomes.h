/* Biomes: the user's table of regions that each bring their own heights. */
#pragma once

#include "generators/land/terrain/regions.h"

/* No ground lies more deviations than this from its depth. */
enum { TERRAIN_MOST_DEVIATIONS = 4 };

/* A row of the table. */
typedef uint8_t terrain_biome_index;

struct terrain_biome {
    double depth;     /* its mean height above sea level */
    double deviation; /* the standard deviation of its heights */
    double weight;
    bool is_sea; /* its depth is below 0 */
    /* What takes its place beside other biomes, and across the waterline: itself if nothing. */
    terrain_biome_index edge, shore;
};

struct terrain_biomes {
    struct terrain_regions regions;
    const struct terrain_biome *rows;
    double land_weight, sea_weight;
    double lowest, highest; /* of any ground */
};

extern const struct parameter terrain_biome_item;

/* A parameter's `read`. */
const void *terrain_biomes_read(struct job *job, struct value *table, struct place place);

/* Whether a hash falls to the sea, which it does by the sea biomes' share of the weight. */
bool terrain_biomes_draw_sea(const struct terrain_biomes *biomes, uint64_t hash);

/* One of the sea's biomes or of the land's, by weight. That side must have some weight. */
terrain_biome_index terrain_biomes_draw(const struct terrain_biomes *biomes, bool sea,
                                        uint64_t hash);

/* Whether `own` has an edge toward `other`: it has none toward itself, its edge or its core. */
static inline bool terrain_biomes_differ(const struct terrain_biomes *biomes,
                                         terrain_biome_index own, terrain_biome_index other) {
    return own != other && biomes->rows[own].edge != other && biomes->rows[other].edge != own;
}

/* The biome, or its shore if the ground there is on the other side of sea level. */
static inline terrain_biome_index terrain_biomes_at(const struct terrain_biomes *biomes,
                                                    terrain_biome_index biome, bool under_water) {
    return biomes->rows[biome].is_sea == under_water ? biome : biomes->rows[biome].shore;
}
