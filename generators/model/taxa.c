#include "generators/model/taxa.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <math.h>

enum { SHADES = 3 };

/* Species of one form take its colours in turn, so that they can be told apart. */
static const struct usual {
    double radius, height;
    uint32_t colors[SHADES];
} usuals[] = {
    [PLANT_BROADLEAF] = {5, 20, {0x4f8436, 0x8aab4a, 0xb0853a}},
    [PLANT_CONIFER] = {3.5, 25, {0x2f6244, 0x4a7668, 0x5f8038}},
    [PLANT_PALM] = {4, 12, {0x4c8c3c, 0x7da040, 0x3a7350}},
    [PLANT_SHRUB] = {2, 2.5, {0x6f9440, 0x8b9a66, 0x9a6f8c}},
    [PLANT_GRASS] = {1.2, 0.6, {0xc2c573, 0x7ba84d, 0xd6bd7a}},
    [PLANT_ROCK] = {1.5, 1.2, {0x9a978f, 0xb08d68, 0x6f7276}},
};

uint32_t taxon_complete(struct job *job, struct taxon *taxon, size_t shade, struct place place) {
    const struct usual *usual = &usuals[taxon->form];
    if (taxon->radius == 0)
        taxon->radius = usual->radius;
    const double height = (double)feature_parts(usual->height * taxon->radius / usual->radius);
    if (taxon->height == 0)
        taxon->height = maths_clamp(height / FEATURE_PARTS, TAXON_LEAST_SIZE, INFINITY);
    const uint32_t color =
        taxon->color ? legend_read_color(job, taxon->color, place) : usual->colors[shade % SHADES];
    taxon->color = text_format(job, "#%06x", color);
    return color;
}

static bool is_absent_list(const struct parameter *member, const void *row) {
    return member->type == PARAMETER_TYPE_LIST &&
           !((const struct content *)((const char *)row + member->offset))->value;
}

struct value taxon_spell(struct job *job, const struct parameter_table *members, const void *row) {
    struct value spelt = VALUE_EMPTY_OBJECT;
    for (size_t i = 0; i < members->count; i++)
        if (!is_absent_list(&members->rows[i], row))
            value_add(job, &spelt, members->rows[i].name,
                      parameter_value(job, &members->rows[i], row));
    return spelt;
}

/* No seedling rounds to nothing. */
static int32_t round_up(double units) {
    return (int32_t)ceil(units * FEATURE_PARTS - 0.001);
}

struct plant taxon_plant(const struct taxon *taxon, size_t entry, double size) {
    return (struct plant){.radius = round_up(taxon->radius * size),
                          .height = round_up(taxon->height * size),
                          .form = taxon->form,
                          .entry = entry};
}

/* `earlier` are the rows before it. */
static struct legend_entry enter(struct job *job, struct taxon *taxon, const struct taxon *earlier,
                                 size_t index, struct place place) {
    size_t alike = 0;
    for (size_t i = 0; i < index; i++) {
        alike += earlier[i].form == taxon->form;
        if (text_equal_ignoring_case(earlier[i].name, taxon->name))
            bind_fail(job, place, "repeats the name \"%s\"", taxon->name);
    }
    return (struct legend_entry){(uint32_t)index, taxon->name,
                                 taxon_complete(job, taxon, alike, place), WALKABLE_UNSTATED};
}

struct taxa taxa_read(struct job *job, struct value *items, const struct parameter_table *members,
                      void *rows, struct place place) {
    struct legend_entry *entries = JOB_ARRAY(job, struct legend_entry, items->count);
    const struct taxa table = {{entries, items->count}, JOB_ARRAY(job, struct taxon, items->count)};
    struct value spelt = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < items->count; i++) {
        const struct place item = place_item(job, place, i);
        struct taxon *row = (void *)((char *)rows + i * members->size);
        *row = (struct taxon){.weight = 1};
        bind_object(job, members, &items->items[i], row, &item);
        entries[i] = enter(job, row, table.items, i, item);
        table.items[i] = *row;
        value_add(job, &spelt, NULL, taxon_spell(job, members, row));
    }
    *items = spelt;
    if (!taxa_all(&table))
        bind_fail(job, place, "needs a species with a weight above 0");
    return table;
}

taxon_set taxa_all(const struct taxa *table) {
    taxon_set all = 0;
    for (size_t i = 0; i < table->legend.count; i++)
        all |= (taxon_set)(table->items[i].weight > 0) << i;
    return all;
}

size_t taxa_choose(const struct taxa *table, taxon_set among, uint64_t hash) {
    double total = 0;
    for (taxon_set rest = among; rest; rest &= rest - 1)
        total += table->items[__builtin_ctzll(rest)].weight;
    double mark = total * hash_fraction(hash);
    for (; among & (among - 1); among &= among - 1) {
        mark -= table->items[__builtin_ctzll(among)].weight;
        if (mark < 0)
            break;
    }
    return (size_t)__builtin_ctzll(among);
}
