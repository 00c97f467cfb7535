/* Taxa: the rows that every table of species has, each with a name, a look, a size and a weight. */
#pragma once

#include "generators/model/plant.h"

enum { TAXA_MOST = 64 };

struct taxon {
    const char *name, *color;
    enum plant_form form;
    double radius, height; /* in units */
    double weight;
};

/* The first rows of a table of members, whose struct has a struct taxon called `common`. */
// clang-format off
#define TAXON_MEMBERS(owner, least_radius)                                                       \
    {"name", PARAMETER_TEXT(owner, common.name), BOUNDS(1, 64), .required = true},                 \
    {"form", PARAMETER_CHOICE(owner, common.form), .choices = plant_form_names},                   \
    {"color", PARAMETER_TEXT(owner, common.color), BOUNDS(0, 64)},                                 \
    {"radius", PARAMETER_NUMBER(owner, common.radius), BOUNDS(least_radius, 100)},                 \
    {"height", PARAMETER_NUMBER(owner, common.height), BOUNDS(0.05, 1000)},                        \
    {"weight", PARAMETER_NUMBER(owner, common.weight), BOUNDS(0, 1e6)}
// clang-format on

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

/* A plant of this entry, with `size` times the radius and the height that the table states. */
struct plant taxa_plant(const struct taxa *table, size_t entry, double size);
