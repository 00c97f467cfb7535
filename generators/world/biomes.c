#include "generators/world/biomes.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "generators/world/biome_kernels.h"

struct biome {
    const char *name, *color, *likeness;
    int64_t id;
    bool walkable;
    double bounds[2 * BIOME_MEASURES]; /* each measure's minimum, then its maximum */
};

enum { MEMBER_NAME, MEMBER_COLOR, MEMBER_ID, MEMBER_WALKABLE, MEMBER_LIKENESS, MEMBER_FIRST_LIMIT };

static const struct parameter members[] = {
    {"name", PARAMETER_TEXT(struct biome, name), BOUNDS(1, 64), .required = true},
    {"color", PARAMETER_TEXT(struct biome, color), BOUNDS(0, 64), .required = true},
    {"id", PARAMETER_INTEGER(struct biome, id), BOUNDS(0, UINT32_MAX)},
    {"walkable", PARAMETER_BOOLEAN(struct biome, walkable)},
    {"grows_like", PARAMETER_TEXT(struct biome, likeness), BOUNDS(1, 64)},
    BIOME_LIMIT_ROWS(struct biome),
};

static const struct parameter_table biomes_members = PARAMETER_TABLE(members, struct biome);

const struct parameter biomes_row = {.type = PARAMETER_TYPE_JSON, .members = &biomes_members};

static const struct legend_entry waters[BIOME_FIRST_LAND] = {
    {BIOME_OCEAN, "ocean", 0x3f7cac, WALKABLE_NO},
    {BIOME_LAKE, "lake", 0x5497bd, WALKABLE_NO},
    {BIOME_RIVER, "river", 0x2f74b5, WALKABLE_NO},
};

struct reading {
    struct legend_entry *entries;
    struct biome_rule *rules;
    const char **likenesses;
    struct place *places; /* of the row that gave each entry; no path for water that none gave */
    size_t count;
};

struct biome_rule biomes_read_rule(struct job *job, const double *bounds, uint64_t given,
                                   struct place place) {
    struct biome_rule rule = {0};
    for (size_t i = 0; i < 2 * BIOME_MEASURES; i++) {
        if (!(given & BIT(i)))
            continue;
        if (i % 2 == 1 && (given & BIT(i - 1)) && bounds[i] <= bounds[i - 1])
            bind_fail(job, place, "can never apply: its %s is not above its %s",
                      members[MEMBER_FIRST_LIMIT + i].name,
                      members[MEMBER_FIRST_LIMIT + i - 1].name);
        rule.limits[rule.count++] =
            (struct biome_limit){(enum biome_measure)(i / 2), (float)bounds[i], i % 2 ? -1.F : 1};
    }
    return rule;
}

static const char *built_in_name(size_t row) {
    return value_member(&world_biomes_json.items[row], "name")->text;
}

bool biomes_is_built_in(const char *name) {
    for (size_t i = 0; i < world_biomes_json.count; i++)
        if (text_equal_ignoring_case(built_in_name(i), name))
            return true;
    return false;
}

static void check_likeness(struct job *job, const char *name, bool land, struct place place) {
    place.path = text_format(job, "%s.%s", place.path, members[MEMBER_LIKENESS].name);
    if (!land)
        bind_fail(job, place, "is for land: nothing grows in water");
    if (biomes_is_built_in(name))
        return;
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < world_biomes_json.count; i++)
        suggestion_add(job, &suggestion, built_in_name(i));
    bind_fail(job, place, "is wrong: %s", suggestion_message(job, &suggestion, "default biome"));
}

/* A row with the name of a kind of water restyles that; any other is the next of the land. */
static size_t choose_entry(struct job *job, struct reading *reading, const char *name,
                           struct place place) {
    size_t index = 0;
    while (index < reading->count && !text_equal_ignoring_case(reading->entries[index].name, name))
        index++;
    if (index < reading->count && reading->places[index].path)
        bind_fail(job, place, "repeats the name \"%s\"", name);
    if (index == reading->count && index > BIOME_FIRST_LAND && reading->rules[index - 1].count == 0)
        bind_fail(job, place,
                  "can never apply: \"%s\" before it has no limits and takes all the rest",
                  reading->entries[index - 1].name);
    reading->count += index == reading->count;
    return index;
}

static struct value spell_row(struct job *job, const struct biome *biome, uint64_t given,
                              const struct legend_entry *entry) {
    struct biome plain = *biome;
    plain.color = text_format(job, "#%06x", entry->color);
    struct value object = VALUE_EMPTY_OBJECT;
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (given & BIT(i))
            value_add(job, &object, members[i].name, parameter_value(job, &members[i], &plain));
    return object;
}

static struct value read_row(struct job *job, struct reading *reading, const struct value *row,
                             struct place place) {
    struct biome biome = {0};
    uint64_t given = bind_object(job, &biomes_members, row, &biome, &place);
    const size_t index = choose_entry(job, reading, biome.name, place);
    const bool land = index >= BIOME_FIRST_LAND;
    if (!(given & BIT(MEMBER_ID)) || biome.id == (int64_t)index) {
        biome.id = (int64_t)index;
        given &= ~(uint64_t)BIT(MEMBER_ID);
    }
    if (!(given & BIT(MEMBER_WALKABLE)) || biome.walkable == land) {
        biome.walkable = land;
        given &= ~(uint64_t)BIT(MEMBER_WALKABLE);
    }
    reading->entries[index] = (struct legend_entry){
        (uint32_t)biome.id, land ? biome.name : waters[index].name,
        legend_read_color(job, biome.color, place), biome.walkable ? WALKABLE_YES : WALKABLE_NO};
    reading->rules[index] = biomes_read_rule(job, biome.bounds, given >> MEMBER_FIRST_LIMIT, place);
    reading->likenesses[index] = biome.likeness;
    reading->places[index] = place;
    if (!land && reading->rules[index].count > 0)
        bind_fail(job, place, "is water, which lies where it lies: give it no limits");
    if (biome.likeness)
        check_likeness(job, biome.likeness, land, place);
    return spell_row(job, &biome, given, &reading->entries[index]);
}

static void check_whole(struct job *job, const struct reading *reading, struct place place) {
    const size_t last = reading->count - 1;
    if (last < BIOME_FIRST_LAND)
        bind_fail(job, place, "needs a row for land as well as those for water");
    if (reading->rules[last].count > 0)
        bind_fail(job, reading->places[last],
                  "is the last row of land and takes all that is left: give it no limits");
    for (size_t i = 0; i < reading->count; i++)
        for (size_t other = 0; reading->places[i].path && other < reading->count; other++)
            if ((other < i || !reading->places[other].path) &&
                reading->entries[other].id == reading->entries[i].id)
                bind_fail(job, reading->places[i], "has the id %u, which \"%s\" has too",
                          reading->entries[i].id, reading->entries[other].name);
}

const void *biomes_read(struct job *job, struct value *table, struct place place) {
    const size_t most = BIOME_FIRST_LAND + table->count;
    struct reading reading = {.count = BIOME_FIRST_LAND};
    reading.entries = JOB_ARRAY(job, struct legend_entry, most);
    reading.rules = job_allocate_zeroed(job, most, sizeof *reading.rules);
    reading.likenesses = job_allocate_zeroed(job, most, sizeof *reading.likenesses);
    reading.places = job_allocate_zeroed(job, most, sizeof *reading.places);
    for (size_t i = 0; i < BIOME_FIRST_LAND; i++)
        reading.entries[i] = waters[i];
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < table->count; i++)
        value_add(job, &canonical, NULL,
                  read_row(job, &reading, &table->items[i], place_item(job, place, i)));
    check_whole(job, &reading, place);
    *table = canonical;
    return job_copy(
        job,
        &(struct biome_table){{reading.entries, reading.count}, reading.rules, reading.likenesses},
        sizeof(struct biome_table));
}

void biomes_classify(struct job *job, const struct biome_table *table,
                     const struct biome_inputs *inputs, uint8_t *indices, size_t count) {
    job_spend(job, count * (1 + table->legend.count / 4));
    biome_kernels(job->host->kernels)->classify(indices, table, inputs, count);
}
