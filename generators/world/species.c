#include "generators/world/species.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <math.h>

enum { MOST_DENSITY = 200 };

struct row {
    const char *name, *color;
    enum plant_form form;
    double height, radius, density;
    struct content biomes;
    double bounds[2 * BIOME_MEASURES];
};

enum {
    MEMBER_NAME,
    MEMBER_FORM,
    MEMBER_COLOR,
    MEMBER_HEIGHT,
    MEMBER_RADIUS,
    MEMBER_DENSITY,
    MEMBER_BIOMES,
    MEMBER_FIRST_LIMIT
};

static const struct parameter members[] = {
    {"name", PARAMETER_TEXT(struct row, name), BOUNDS(1, 64), .required = true},
    {"form", PARAMETER_CHOICE(struct row, form), .choices = plant_form_names, .required = true},
    {"color", PARAMETER_TEXT(struct row, color), BOUNDS(0, 64), .required = true},
    {"height", PARAMETER_NUMBER(struct row, height), BOUNDS(0.1, SPECIES_MOST_HEIGHT),
     .required = true},
    {"radius", PARAMETER_NUMBER(struct row, radius), BOUNDS(0.1, SPECIES_MOST_RADIUS),
     .required = true},
    {"density", PARAMETER_NUMBER(struct row, density), BOUNDS(0, MOST_DENSITY)},
    {"biomes", PARAMETER_JSON(struct row, biomes)},
    BIOME_LIMIT_ROWS(struct row),
};

static const struct parameter_table species_members = PARAMETER_TABLE(members, struct row);

const struct parameter species_row = {.type = PARAMETER_TYPE_JSON, .members = &species_members};

static const float widest_fades[BIOME_MEASURES] = {
    [MEASURE_TEMPERATURE] = 3, [MEASURE_MOISTURE] = 0.1F, [MEASURE_ELEVATION] = 100,
    [MEASURE_SLOPE] = 0.2F,    [MEASURE_SHORE] = 40,
};

/* Of the range that a species' limits leave it: the most that each fade takes. */
#define FADE_SHARE 0.3F
#define NARROWEST_FADE 0.001F

static const struct species_home *find_home(const struct species *species, const char *biome) {
    for (size_t i = 0; biome && i < species->home_count; i++)
        if (text_equal_ignoring_case(species->homes[i].biome, biome))
            return &species->homes[i];
    return NULL;
}

static struct place place_of_home(struct job *job, struct place row, const char *biome) {
    return (struct place){row.parameter, text_format(job, "%s.biomes.%.64s", row.path, biome)};
}

/* Returns them in their one spelling. */
static struct value read_homes(struct job *job, struct species *species, const struct value *biomes,
                               struct place place) {
    if (biomes->kind != VALUE_OBJECT || biomes->count > BIOMES_MOST_ROWS)
        bind_fail(job, (struct place){place.parameter, text_format(job, "%s.biomes", place.path)},
                  "must be an object of at most %d densities, such as {\"forest\": 80}, but is %s",
                  BIOMES_MOST_ROWS, value_describe(job, biomes));
    struct species_home *homes = JOB_ARRAY(job, struct species_home, biomes->count);
    struct value spelt = VALUE_EMPTY_OBJECT;
    species->homes = homes;
    for (size_t i = 0; i < biomes->count; i++) {
        const char *name = biomes->items[i].name;
        const struct place inner = place_of_home(job, place, name);
        if (find_home(species, name))
            bind_fail(job, inner, "is given twice");
        const double density = bind_number(job, &biomes->items[i], 0, MOST_DENSITY, inner);
        homes[species->home_count++] =
            (struct species_home){name, (float)density, biomes_is_built_in(name)};
        value_add(job, &spelt, name, VALUE_OF_NUMBER(density));
    }
    return spelt;
}

static void read_limits(struct job *job, struct species *species, struct row row, uint64_t given,
                        struct place place) {
    double *slopes = row.bounds + 2 * MEASURE_SLOPE;
    const uint64_t most_slope = BIT(2 * MEASURE_SLOPE + 1);
    if (slopes[0] >= SPECIES_CLIFF)
        bind_fail(job, place, "can never apply: a slope of %g is a cliff", slopes[0]);
    if (!(given & most_slope) || slopes[1] > SPECIES_CLIFF)
        slopes[1] = SPECIES_CLIFF;
    given |= most_slope;
    species->rule = biomes_read_rule(job, row.bounds, given, place);
    for (size_t i = 0; i < BIOME_MEASURES; i++) {
        const struct parameter *member = &members[MEMBER_FIRST_LIMIT + 2 * i];
        const double low = given & BIT(2 * i) ? row.bounds[2 * i] : member->minimum;
        const double high = given & BIT(2 * i + 1) ? row.bounds[2 * i + 1] : member->maximum;
        species->fades[i] =
            kernel_clamp(FADE_SHARE * (float)(high - low), NARROWEST_FADE, widest_fades[i]);
    }
}

/* Returns the row in its one spelling. */
static struct value read_row(struct job *job, const struct value *object, struct species *species,
                             struct legend_entry *entry, struct place place) {
    struct row row = {0};
    const uint64_t given = bind_object(job, &species_members, object, &row, &place);
    if (!(given & (BIT(MEMBER_DENSITY) | BIT(MEMBER_BIOMES))))
        bind_fail(job, place, "grows nowhere: give it a \"density\", or \"biomes\"");
    entry->name = row.name;
    entry->color = legend_read_color(job, row.color, place);
    row.color = text_format(job, "#%06x", entry->color);
    *species = (struct species){row.form, (float)row.height, (float)row.radius,
                                .density = (float)row.density};
    read_limits(job, species, row, given >> MEMBER_FIRST_LIMIT, place);
    struct value spelt = VALUE_EMPTY_OBJECT;
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (given & BIT(i))
            value_add(job, &spelt, members[i].name,
                      i == MEMBER_BIOMES ? read_homes(job, species, row.biomes.value, place)
                                         : parameter_value(job, &members[i], &row));
    return spelt;
}

static int32_t at_least(int32_t parts, float metres) {
    return (int32_t)integer_maximum(parts, (int64_t)ceil((double)(metres * FEATURE_PARTS)));
}

const void *species_read(struct job *job, struct value *table, struct place place) {
    struct legend_entry *entries = job_allocate_zeroed(job, table->count, sizeof *entries);
    struct species *rows = JOB_ARRAY(job, struct species, table->count);
    struct species_table read = {{entries, 0}, .rows = rows};
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < table->count; i++, read.legend.count++) {
        const struct place row = place_item(job, place, i);
        entries[i].id = (uint32_t)i;
        value_add(job, &canonical, NULL,
                  read_row(job, &table->items[i], &rows[i], &entries[i], row));
        if (legend_find_name(&read.legend, entries[i].name))
            bind_fail(job, row, "repeats the name \"%s\"", entries[i].name);
        read.widest = at_least(read.widest, rows[i].radius);
        read.tallest = at_least(read.tallest, rows[i].height);
    }
    *table = canonical;
    return job_copy(job, &read, sizeof read);
}

static bool is_cliff(const char *biome) {
    return text_equal_ignoring_case(biome, "cliff");
}

/* NULL if it has none. */
static const char *fault_of_home(struct job *job, const struct biome_table *biomes,
                                 const struct species_home *home) {
    const struct legend_entry *entry = legend_find_name(&biomes->legend, home->biome);
    if (entry && entry - biomes->legend.entries < BIOME_FIRST_LAND)
        return "is water, where nothing grows";
    if (is_cliff(home->biome) && home->density > 0)
        return "is too steep: nothing stands on a cliff";
    if (entry || home->built_in)
        return NULL;
    struct suggestion suggestion = {.wrong = home->biome};
    for (size_t i = BIOME_FIRST_LAND; i < biomes->legend.count; i++)
        suggestion_add(job, &suggestion, biomes->legend.entries[i].name);
    return text_format(job, "is wrong: %s", suggestion_message(job, &suggestion, "biome"));
}

void species_check(struct job *job, const struct species_table *table,
                   const struct biome_table *biomes) {
    for (size_t i = 0; i < table->legend.count; i++)
        for (size_t k = 0; k < table->rows[i].home_count; k++) {
            const struct species_home *home = &table->rows[i].homes[k];
            const char *fault = fault_of_home(job, biomes, home);
            if (fault)
                bind_fail(job,
                          place_of_home(job, place_item(job, place_of("plants"), i), home->biome),
                          "%s", fault);
        }
}

float species_density(const struct species *species, const struct biome_table *biomes,
                      size_t biome) {
    const struct legend_entry *entry = &biomes->legend.entries[biome];
    if (is_cliff(entry->name))
        return 0;
    const struct species_home *home = find_home(species, entry->name);
    home = home ? home : find_home(species, biomes->likenesses[biome]);
    return home ? home->density : entry->walkable == WALKABLE_YES ? species->density : 0;
}
