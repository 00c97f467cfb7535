/* Biomes: the user's table that names land by its climate and its lie. The first row whose limits a
 * sample meets is its biome. */
#pragma once

#include "generators/model/layer.h"

/* The legend's first entries; the table's rows of land follow. */
enum { BIOME_OCEAN, BIOME_LAKE, BIOME_RIVER, BIOME_FIRST_LAND };

enum { BIOMES_MOST_ROWS = 128 };

enum biome_measure {
    MEASURE_TEMPERATURE,
    MEASURE_MOISTURE,
    MEASURE_ELEVATION,
    MEASURE_SLOPE,
    MEASURE_SHORE,
    BIOME_MEASURES
};

/* Met where (value - bound) * side is positive, and by the bound itself if it is a minimum. */
struct biome_limit {
    enum biome_measure measure;
    float bound;
    float side; /* 1 for a minimum, and -1 for a maximum */
};

struct biome_rule {
    struct biome_limit limits[2 * BIOME_MEASURES];
    size_t count;
};

struct biome_table {
    struct legend legend;
    const struct biome_rule *rules; /* one for each entry; the last has no limits */
};

/* A row of each measure. */
struct biome_inputs {
    const float *rows[BIOME_MEASURES];
};

extern const struct parameter biomes_row;

/* A parameter's `read`: takes an array of objects like that row. */
const void *biomes_read(struct job *job, struct value *table, struct place place);

/* As land: gives indices into the legend. */
void biomes_classify(struct job *job, const struct biome_table *table,
                     const struct biome_inputs *inputs, uint8_t *indices, size_t count);
