/* What a height band and a biome have in common: a name, a colour, an id, and objects. */
#pragma once

#include "generators/land/terrain/species.h"

enum { TERRAIN_MOST_REGIONS = 256 };

/* One row of either table, as the user wrote it. */
struct terrain_region_row {
    const char *name;
    const char *color;
    int64_t id;
    bool walkable;
    struct content objects; /* a struct terrain_stand, or nothing */
};

enum { REGION_NAME, REGION_COLOR, REGION_ID, REGION_WALKABLE, REGION_OBJECTS, REGION_MEMBERS };

/* The first members of a table whose row has such a struct as `region`. */
#define TERRAIN_REGION_MEMBERS(row)                                                                \
    [REGION_NAME] = {"name", PARAMETER_TEXT(row, region.name), BOUNDS(1, 64), .required = true},   \
    [REGION_COLOR] = {"color", PARAMETER_TEXT(row, region.color), BOUNDS(0, 64),                   \
                      .required = true},                                                           \
    [REGION_ID] = {"id", PARAMETER_INTEGER(row, region.id), BOUNDS(0, UINT32_MAX)},                \
    [REGION_WALKABLE] = {"walkable", PARAMETER_BOOLEAN(row, region.walkable)},                     \
    [REGION_OBJECTS] = {"objects", PARAMETER_JSON(row, region.objects),                            \
                        BOUNDS(0, TERRAIN_MOST_OBJECTS), .read = terrain_stand_read,               \
                        .item = &terrain_object_item}

struct terrain_regions {
    struct legend_entry *entries;
    struct terrain_stand *stands; /* one for each entry */
    size_t count;
    struct terrain_species species; /* of all the stands */
};

/* With room for so many, and none yet. */
struct terrain_regions terrain_regions_create(struct job *job, size_t room);

/* Checks a row against those before it and adds it. `given` is what bind_object returned. Returns
 * the one spelling of these members, to which the table can add its own. */
struct value terrain_regions_add(struct job *job, struct terrain_regions *regions,
                                 const struct terrain_region_row *row, uint64_t given,
                                 struct place place);

static inline struct legend terrain_regions_legend(const struct terrain_regions *regions) {
    return (struct legend){regions->entries, regions->count};
}
