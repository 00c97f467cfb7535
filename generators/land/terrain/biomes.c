#include "generators/land/terrain/biomes.h"

#include "generators/base/hash.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

/* Together they keep the ground within the reach of Terrain-RGB. */
#define MOST_DEPTH 6000.0
#define MOST_DEVIATION 1000.0

struct row {
    struct terrain_region_row region;
    struct terrain_biome biome;
    const char *edge, *shore;
};

static const struct parameter row_members[] = {
    TERRAIN_REGION_MEMBERS(struct row),
    {"depth", PARAMETER_NUMBER(struct row, biome.depth), BOUNDS(-MOST_DEPTH, MOST_DEPTH),
     .required = true},
    {"deviation", PARAMETER_NUMBER(struct row, biome.deviation), BOUNDS(0, MOST_DEVIATION),
     .required = true},
    {"weight", PARAMETER_NUMBER(struct row, biome.weight), BOUNDS(0, 1e6)},
    {"edge", PARAMETER_TEXT(struct row, edge), BOUNDS(1, 64)},
    {"shore", PARAMETER_TEXT(struct row, shore), BOUNDS(1, 64)},
};

static const struct parameter_table members = PARAMETER_TABLE(row_members, struct row);

const struct parameter terrain_biome_item = {.type = PARAMETER_TYPE_JSON, .members = &members};

static struct value read_row(struct job *job, struct terrain_regions *regions,
                             const struct value *value, struct row *row, struct place place) {
    *row = (struct row){.biome.weight = 1};
    const uint64_t given = bind_object(job, &members, value, row, &place);
    row->biome.is_sea = row->biome.depth < 0;
    struct value spelling = terrain_regions_add(job, regions, &row->region, given, place);
    value_add(job, &spelling, "depth", VALUE_OF_NUMBER(row->biome.depth));
    value_add(job, &spelling, "deviation", VALUE_OF_NUMBER(row->biome.deviation));
    value_add(job, &spelling, "weight", VALUE_OF_NUMBER(row->biome.weight));
    if (row->edge)
        value_add(job, &spelling, "edge", VALUE_OF_TEXT(row->edge));
    if (row->shore)
        value_add(job, &spelling, "shore", VALUE_OF_TEXT(row->shore));
    return spelling;
}

static terrain_biome_index find_biome(struct job *job, const struct terrain_regions *regions,
                                      const char *name, const char *member, struct place place) {
    for (size_t i = 0; i < regions->count; i++)
        if (text_equal(regions->entries[i].name, name))
            return (terrain_biome_index)i;
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < regions->count; i++)
        suggestion_add(job, &suggestion, regions->entries[i].name);
    place.path = text_format(job, "%s.%s", place.path, member);
    bind_fail(job, place, "is wrong: %s", suggestion_message(job, &suggestion, "biome"));
}

static struct terrain_biome link_row(struct job *job, const struct terrain_regions *regions,
                                     const struct row *rows, size_t index, struct place place) {
    const struct row *row = &rows[index];
    struct terrain_biome biome = row->biome;
    biome.edge = biome.shore = (terrain_biome_index)index;
    if (row->edge)
        biome.edge = find_biome(job, regions, row->edge, "edge", place);
    if (row->shore)
        biome.shore = find_biome(job, regions, row->shore, "shore", place);
    if (row->shore && rows[biome.shore].biome.is_sea == biome.is_sea)
        bind_fail(job, place, "needs a shore whose depth is %s 0, which that of \"%s\" is not",
                  biome.is_sea ? "at least" : "below", row->shore);
    return biome;
}

static void take_in(struct terrain_biomes *biomes, const struct terrain_biome *biome) {
    const double reach = TERRAIN_MOST_DEVIATIONS * biome->deviation;
    *(biome->is_sea ? &biomes->sea_weight : &biomes->land_weight) += biome->weight;
    if (biome->depth - reach < biomes->lowest)
        biomes->lowest = biome->depth - reach;
    if (biome->depth + reach > biomes->highest)
        biomes->highest = biome->depth + reach;
}

const void *terrain_biomes_read(struct job *job, struct value *table, struct place place) {
    struct row *rows = JOB_ARRAY(job, struct row, table->count);
    struct terrain_biome *linked = JOB_ARRAY(job, struct terrain_biome, table->count);
    struct terrain_biomes biomes = {terrain_regions_create(job, table->count), linked,
                                    .lowest = MOST_DEPTH, .highest = -MOST_DEPTH};
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < table->count; i++)
        value_add(
            job, &canonical, NULL,
            read_row(job, &biomes.regions, &table->items[i], &rows[i], place_item(job, place, i)));
    for (size_t i = 0; i < table->count; i++) {
        linked[i] = link_row(job, &biomes.regions, rows, i, place_item(job, place, i));
        take_in(&biomes, &linked[i]);
    }
    if (biomes.land_weight + biomes.sea_weight == 0)
        bind_fail(job, place, "needs a biome whose weight is above 0");
    *table = canonical;
    return job_copy(job, &biomes, sizeof biomes);
}

bool terrain_biomes_draw_sea(const struct terrain_biomes *biomes, uint64_t hash) {
    return hash_fraction(hash) < biomes->sea_weight / (biomes->sea_weight + biomes->land_weight);
}

terrain_biome_index terrain_biomes_draw(const struct terrain_biomes *biomes, bool sea,
                                        uint64_t hash) {
    double rest = hash_fraction(hash) * (sea ? biomes->sea_weight : biomes->land_weight);
    size_t drawn = 0;
    for (size_t i = 0; i < biomes->regions.count && rest >= 0; i++)
        if (biomes->rows[i].is_sea == sea && biomes->rows[i].weight > 0) {
            drawn = i;
            rest -= biomes->rows[i].weight;
        }
    return (terrain_biome_index)drawn;
}
