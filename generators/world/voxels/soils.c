#include "generators/world/voxels/soils.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

enum { USUAL_DEPTH = 4 };

struct row {
    const char *biome;
    unsigned top, below; /* from BLOCK_STONE */
    int64_t depth;
};

static const char *const ground_names[] = {"stone", "dirt", "grass", "dry_grass", "moss",
                                           "mud",   "clay", "sand",  "sandstone", "gravel",
                                           "snow",  "ice",  NULL};

_Static_assert(COUNT_OF(ground_names) - 1 == BLOCK_COAL_ORE - BLOCK_STONE, "a name for each");

static const struct parameter members[] = {
    {"biome", PARAMETER_TEXT(struct row, biome), BOUNDS(1, 64), .required = true},
    {"top", PARAMETER_CHOICE(struct row, top), .choices = ground_names, .required = true},
    {"below", PARAMETER_CHOICE(struct row, below), DEFAULT_TEXT("dirt"), .choices = ground_names},
    {"depth", PARAMETER_INTEGER(struct row, depth), DEFAULT_INTEGER(USUAL_DEPTH),
     BOUNDS(1, SOILS_DEEPEST)},
};

static const struct parameter_table row_table = PARAMETER_TABLE(members, struct row);

const struct parameter soils_row = {.type = PARAMETER_TYPE_JSON, .members = &row_table};

static const struct {
    const char *biome;
    struct soil soil;
} usual[] = {
    {"ocean", {BLOCK_SAND, BLOCK_SAND, 3}},
    {"lake", {BLOCK_CLAY, BLOCK_CLAY, 3}},
    {"river", {BLOCK_GRAVEL, BLOCK_GRAVEL, 2}},
    {"cliff", {BLOCK_STONE, BLOCK_STONE, 1}},
    {"glacier", {BLOCK_SNOW, BLOCK_ICE, 12}},
    {"snow", {BLOCK_SNOW, BLOCK_GRAVEL, 2}},
    {"scree", {BLOCK_GRAVEL, BLOCK_GRAVEL, 2}},
    {"beach", {BLOCK_SAND, BLOCK_SAND, 4}},
    {"alpine_meadow", {BLOCK_GRASS, BLOCK_DIRT, 2}},
    {"tundra", {BLOCK_MOSS, BLOCK_DIRT, 2}},
    {"mangrove", {BLOCK_MUD, BLOCK_MUD, 5}},
    {"marsh", {BLOCK_MOSS, BLOCK_MUD, 5}},
    {"desert", {BLOCK_SAND, BLOCK_SANDSTONE, 7}},
    {"steppe", {BLOCK_DRY_GRASS, BLOCK_DIRT, 4}},
    {"taiga", {BLOCK_MOSS, BLOCK_DIRT, 3}},
    {"shrubland", {BLOCK_DRY_GRASS, BLOCK_DIRT, 3}},
    {"savanna", {BLOCK_DRY_GRASS, BLOCK_DIRT, 4}},
    {"tropical_forest", {BLOCK_GRASS, BLOCK_DIRT, 5}},
    {"rainforest", {BLOCK_GRASS, BLOCK_DIRT, 6}},
    {"grassland", {BLOCK_GRASS, BLOCK_DIRT, 4}},
    {"forest", {BLOCK_GRASS, BLOCK_DIRT, 4}},
    {"wet_forest", {BLOCK_GRASS, BLOCK_DIRT, 5}},
};

const void *soils_read(struct job *job, struct value *table, struct place place) {
    struct row *rows = JOB_ARRAY(job, struct row, table->count);
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < table->count; i++) {
        const struct place own = place_item(job, place, i);
        bind_defaults(job, &row_table, &rows[i]);
        bind_object(job, &row_table, &table->items[i], &rows[i], &own);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (text_equal_ignoring_case(rows[earlier].biome, rows[i].biome))
                bind_fail(job, own, "repeats the biome \"%s\"", rows[i].biome);
        struct value object = VALUE_EMPTY_OBJECT;
        for (const struct parameter *row = members; row < members + COUNT_OF(members); row++)
            value_add(job, &object, row->name, parameter_value(job, row, &rows[i]));
        value_add(job, &canonical, NULL, object);
    }
    *table = canonical;
    return rows;
}

static _Noreturn void refuse_biome(struct job *job, const struct legend *biomes, const char *name,
                                   size_t index) {
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < biomes->count; i++)
        suggestion_add(job, &suggestion, biomes->entries[i].name);
    bind_fail(job, place_item(job, place_of("soils"), index), "cannot apply: %s",
              suggestion_message(job, &suggestion, "biome"));
}

static struct soil usual_soil(const char *biome) {
    for (size_t i = 0; biome && i < COUNT_OF(usual); i++)
        if (text_equal_ignoring_case(usual[i].biome, biome))
            return usual[i].soil;
    return (struct soil){0};
}

const struct soil *soils_by_biome(struct job *job, const struct content *table,
                                  const struct biome_table *biomes) {
    const struct legend *legend = &biomes->legend;
    struct soil *soils = JOB_ARRAY(job, struct soil, legend->count);
    for (size_t i = 0; i < legend->count; i++) {
        const struct soil own = usual_soil(legend->entries[i].name);
        soils[i] = own.depth > 0 ? own : usual_soil(biomes->likenesses[i]);
    }
    const struct row *rows = table->parsed;
    for (size_t i = 0; i < table->value->count; i++) {
        const struct legend_entry *entry = legend_find_name(legend, rows[i].biome);
        if (!entry)
            refuse_biome(job, legend, rows[i].biome, i);
        soils[entry - legend->entries] =
            (struct soil){(uint8_t)(BLOCK_STONE + rows[i].top),
                          (uint8_t)(BLOCK_STONE + rows[i].below), (uint8_t)rows[i].depth};
    }
    return soils;
}

/* The limits are those of snow, tundra, desert and steppe in the default table of biomes. */
#define SNOW_BELOW (-3.F)
#define MOSS_BELOW 1.F
#define SAND_BELOW 0.2F
#define DRY_BELOW 0.33F

struct soil soil_by_climate(float temperature, float moisture) {
    const enum block_id top = temperature < SNOW_BELOW   ? BLOCK_SNOW
                              : temperature < MOSS_BELOW ? BLOCK_MOSS
                              : moisture < SAND_BELOW    ? BLOCK_SAND
                              : moisture < DRY_BELOW     ? BLOCK_DRY_GRASS
                                                         : BLOCK_GRASS;
    return (struct soil){(uint8_t)top, top == BLOCK_SAND ? BLOCK_SANDSTONE : BLOCK_DIRT,
                         USUAL_DEPTH};
}
