/* Taxa: the rows that every table of species has, each with a name, a look and a size. */
#pragma once

#include "generators/model/plant.h"

enum { TAXA_MOST = 64 };

#define TAXON_LEAST_SIZE 0.05

struct taxon {
    const char *name, *color;
    enum plant_form form;
    double radius, height; /* in units */
    double weight;         /* in a struct taxa */
};

/* The first rows of a table of members, whose struct has a struct taxon called `common`. */
// clang-format off
#define TAXON_MEMBERS(owner, least_radius)                                                       \
    {"name", PARAMETER_TEXT(owner, common.name), BOUNDS(1, 64), .required = true},                 \
    {"form", PARAMETER_CHOICE(owner, common.form), .choices = plant_form_names},                   \
    {"color", PARAMETER_TEXT(owner, common.color), BOUNDS(0, 64)},                                 \
    {"radius", PARAMETER_NUMBER(owner, common.radius), BOUNDS(least_radius, 100)},                 \
    {"height", PARAMETER_NUMBER(owner, common.height), BOUNDS(TAXON_LEAST_SIZE, 1000)}
#define TAXON_WEIGHT(owner) {"weight", PARAMETER_NUMBER(owner, common.weight), BOUNDS(0, 1e6)}
// clang-format on

/* Fills in what a row left out, by its form, and returns its colour. A form has a few `shades`. */
uint32_t taxon_complete(struct job *job, struct taxon *taxon, size_t shade, struct place place);

/* A completed row with all its members, so that a default is the same written out or not. */
struct value taxon_spell(struct job *job, const struct parameter_table *members, const void *row);

/* A plant of that legend entry, with `size` times the radius and the height of the row. */
struct plant taxon_plant(const struct taxon *taxon, size_t entry, double size);

/* A table from which species are drawn by weight. */
struct taxa {
    struct legend legend;
    struct taxon *items; /* with what was left out filled in */
};

/* A set of a table's species: a bit for each. */
typedef uint64_t taxon_set;

/* Binds each item over its own one of `rows`, structs that start with a struct taxon and hold
 * the defaults of their other members. Leaves the items in their one spelling. */
struct taxa taxa_read(struct job *job, struct value *items, const struct parameter_table *members,
                      void *rows, struct place place);

/* Those that have some weight. There is at least one. */
taxon_set taxa_all(const struct taxa *table);

/* One of a set of those that is not empty, in proportion to its weight. */
size_t taxa_choose(const struct taxa *table, taxon_set among, uint64_t hash);

static inline struct plant taxa_plant(const struct taxa *table, size_t entry, double size) {
    return taxon_plant(&table->items[entry], entry, size);
}
