/* The trees and rocks that a row of the bands' or biomes' table gives its region. */
#pragma once

#include "generators/model/taxa.h"

enum { TERRAIN_MOST_OBJECTS = 16, TERRAIN_MOST_SPECIES = 256 };

struct terrain_object {
    struct taxon common; /* with the size of the largest */
    uint32_t color;
    double share;    /* of the region's sites */
    bool underwater; /* it may stand below sea level too */
    size_t entry;    /* in the legend of species */
};

struct terrain_stand {
    struct terrain_object *objects;
    size_t count;
};

/* Of a whole table. A species has one colour wherever it grows. */
struct terrain_species {
    struct legend_entry *entries;
    size_t count;
    double widest, tallest; /* the greatest radius and height */
};

extern const struct parameter terrain_object_item;

/* A member's `read`, which makes a struct terrain_stand. */
const void *terrain_stand_read(struct job *job, struct value *objects, struct place place);

/* Gives each object of the stand its entry. `place` is that of the region's row. */
void terrain_species_enrol(struct job *job, struct terrain_species *species,
                           const struct terrain_stand *stand, struct place place);

static inline struct legend terrain_species_legend(const struct terrain_species *species) {
    return (struct legend){species->entries, species->count};
}
