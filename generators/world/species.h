/* Species: the user's table of what grows, or lies, in each biome. */
#pragma once

#include "generators/model/plant.h"
#include "generators/world/biomes.h"

enum { SPECIES_MOST_ROWS = 64 };

/* In metres. */
enum { SPECIES_MOST_RADIUS = 12, SPECIES_MOST_HEIGHT = 80 };

/* Rise over run: ground this steep is a cliff, whatever the tables say. So is a biome that is
 * named "cliff". */
#define SPECIES_CLIFF 1.F

struct species_home {
    const char *biome;
    float density;
    bool built_in; /* the default table of biomes has that name, so it is no slip */
};

/* Densities are to a hectare. */
struct species {
    enum plant_form form;
    float height, radius; /* in metres, when full-grown */
    float density;        /* in each walkable biome that is not among its homes */
    const struct species_home *homes;
    size_t home_count;
    struct biome_rule rule;
    float fades[BIOME_MEASURES]; /* how far within a limit it begins to thin out */
};

struct species_table {
    struct legend legend;
    const struct species *rows; /* one for each entry */
    int32_t widest, tallest;    /* no plant's radius or height is more, in FEATURE_PARTS */
};

extern const struct parameter species_row;

/* A parameter's `read`: takes an array of objects like that row. */
const void *species_read(struct job *job, struct value *table, struct place place);

/* Refuses a home that is land in neither this table of biomes nor the default one. */
void species_check(struct job *job, const struct species_table *table,
                   const struct biome_table *biomes);

/* In the biome with that index in the legend. */
float species_density(const struct species *species, const struct biome_table *biomes,
                      size_t biome);

static inline bool species_is_tree(const struct species *species) {
    return species->form == PLANT_BROADLEAF || species->form == PLANT_CONIFER ||
           species->form == PLANT_PALM;
}
