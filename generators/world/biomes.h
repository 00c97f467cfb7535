/* Biomes: the user's table that names land by its climate and its lie. The first row whose limits a
 * sample meets is its biome. */
#pragma once

#include "generators/model/layer.h"

/* The legend's first entries; the table's rows of land follow. */
enum { BIOME_OCEAN, BIOME_LAKE, BIOME_RIVER, BIOME_FIRST_LAND };

enum { BIOMES_MOST_ROWS = 128, BIOMES_RUN = 128 };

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
    const char *const *likenesses;  /* likewise: the default biome whose plants it has, or NULL */
};

/* A row of each measure. */
struct biome_inputs {
    const float *rows[BIOME_MEASURES];
};

extern const struct parameter biomes_row;
extern const struct value world_biomes_json;

/* The members that state limits, for a struct with `double bounds[2 * BIOME_MEASURES]`. */
// clang-format off
#define BIOME_LIMITS(owner, measure, name, low, high)                                     \
    {"min_" name, PARAMETER_NUMBER(owner, bounds[2 * (measure)]), BOUNDS(low, high)},     \
    {"max_" name, PARAMETER_NUMBER(owner, bounds[2 * (measure) + 1]), BOUNDS(low, high)}
#define BIOME_LIMIT_ROWS(owner)                                         \
    BIOME_LIMITS(owner, MEASURE_TEMPERATURE, "temperature", -100, 100), \
    BIOME_LIMITS(owner, MEASURE_MOISTURE, "moisture", 0, 1),            \
    BIOME_LIMITS(owner, MEASURE_ELEVATION, "elevation", 0, 4096),       \
    BIOME_LIMITS(owner, MEASURE_SLOPE, "slope", 0, 10),                 \
    BIOME_LIMITS(owner, MEASURE_SHORE, "shore", 0, 800)
// clang-format on

/* `given` has a bit for each of those members. */
struct biome_rule biomes_read_rule(struct job *job, const double *bounds, uint64_t given,
                                   struct place place);

/* Whether the default table has land of that name. */
bool biomes_is_built_in(const char *name);

/* A parameter's `read`: takes an array of objects like that row. */
const void *biomes_read(struct job *job, struct value *table, struct place place);

/* As land: gives indices into the legend. */
void biomes_classify(struct job *job, const struct biome_table *table,
                     const struct biome_inputs *inputs, uint8_t *indices, size_t count);
