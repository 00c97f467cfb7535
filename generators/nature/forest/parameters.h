#pragma once

#include "generators/model/taxa.h"
#include "generators/nature/glades.h"

enum competition { COMPETITION_SYMMETRIC, COMPETITION_ASYMMETRIC };

struct forest_parameters {
    int64_t width, height, years;
    enum competition competition;
    int64_t asymmetry;
    double density, fertility;
    struct content species; /* a struct silvics */
    struct glade_settings glades;
};

/* How a species lives. Its radius and height are those of a full-grown tree. */
struct life {
    struct taxon common;
    double growth;    /* the units that its crown's radius gains in a year, when young and alone */
    double tolerance; /* of crowding, from 0 to 1 */
    double maturity, lifespan; /* in years: its first seeds, and when half have died of age */
    double dispersal;          /* the furthest that a seed falls, in units */
};

struct silvics {
    struct taxa table;
    struct life *lives;
    double least_radius, most_height;
};

enum { FOREST_PARAMETER_COUNT = 12 };

extern const struct parameter forest_parameter_rows[FOREST_PARAMETER_COUNT];
