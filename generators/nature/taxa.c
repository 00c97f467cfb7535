#include "generators/nature/taxa.h"

#include "generators/base/hash.h"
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

static struct legend_entry complete(struct job *job, struct taxon *all, size_t index,
                                    struct place place) {
    struct taxon *species = &all[index];
    const struct usual *usual = &usuals[species->form];
    size_t alike = 0;
    for (size_t earlier = 0; earlier < index; earlier++) {
        alike += all[earlier].form == species->form;
        if (text_equal(all[earlier].name, species->name))
            bind_fail(job, place, "repeats the name \"%s\"", species->name);
    }
    species->radius = species->radius > 0 ? species->radius : usual->radius;
    species->height =
        species->height > 0 ? species->height : usual->height * species->radius / usual->radius;
    return (struct legend_entry){.id = (uint32_t)index,
                                 .name = species->name,
                                 .color = species->color
                                              ? legend_read_color(job, species->color, place)
                                              : usual->colors[alike % SHADES]};
}

static struct value spell_row(struct job *job, const struct parameter_table *members,
                              const void *row, uint64_t given) {
    struct value spelt = VALUE_EMPTY_OBJECT;
    for (; given; given &= given - 1) {
        const struct parameter *member = &members->rows[__builtin_ctzll(given)];
        value_add(job, &spelt, member->name, parameter_value(job, member, row));
    }
    return spelt;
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
        const uint64_t given = bind_object(job, members, &items->items[i], row, &item);
        table.items[i] = *row;
        entries[i] = complete(job, table.items, i, item);
        row->color = text_format(job, "#%06x", entries[i].color);
        value_add(job, &spelt, NULL, spell_row(job, members, row, given));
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

static int32_t in_parts(double units) {
    return (int32_t)ceil(units * FEATURE_PARTS - 0.001);
}

struct plant taxa_plant(const struct taxa *table, size_t entry, double size) {
    const struct taxon *species = &table->items[entry];
    return (struct plant){.radius = in_parts(species->radius * size),
                          .height = in_parts(species->height * size),
                          .form = species->form,
                          .entry = entry};
}
