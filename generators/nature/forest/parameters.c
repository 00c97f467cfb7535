#include "generators/nature/forest/parameters.h"

enum { LONGEST_SIDE = 16384 };

static const struct parameter life_rows[] = {
    TAXON_MEMBERS(struct life, 0.5),
    TAXON_WEIGHT(struct life),
    {"growth", PARAMETER_NUMBER(struct life, growth), BOUNDS(0.001, 10)},
    {"tolerance", PARAMETER_NUMBER(struct life, tolerance), BOUNDS(0, 1)},
    {"maturity", PARAMETER_NUMBER(struct life, maturity), BOUNDS(1, 10000)},
    {"lifespan", PARAMETER_NUMBER(struct life, lifespan), BOUNDS(1, 10000)},
    {"dispersal", PARAMETER_NUMBER(struct life, dispersal), BOUNDS(1, 10000)},
};

static const struct parameter_table life_members = PARAMETER_TABLE(life_rows, struct life);

static const void *read_silvics(struct job *job, struct value *items, struct place place) {
    struct silvics *silvics = JOB_NEW(job, struct silvics);
    silvics->lives = JOB_ARRAY(job, struct life, items->count);
    for (size_t i = 0; i < items->count; i++)
        silvics->lives[i] = (struct life){
            .growth = 0.2, .tolerance = 0.5, .maturity = 25, .lifespan = 200, .dispersal = 50};
    silvics->table = taxa_read(job, items, &life_members, silvics->lives, place);
    silvics->least_radius = INFINITY;
    for (taxon_set rest = taxa_all(&silvics->table); rest; rest &= rest - 1) {
        const struct taxon species = silvics->table.items[__builtin_ctzll(rest)];
        if (species.radius < silvics->least_radius)
            silvics->least_radius = species.radius;
        if (species.height > silvics->most_height)
            silvics->most_height = species.height;
    }
    return silvics;
}

extern const struct value forest_species_json;

static const struct parameter one_life = {.type = PARAMETER_TYPE_JSON, .members = &life_members};

const struct parameter forest_parameter_rows[] = {
    {"width", PARAMETER_INTEGER(struct forest_parameters, width), DEFAULT_INTEGER(256),
     BOUNDS(1, LONGEST_SIDE), .unit = "m", .description = "The plot's size from west to east."},
    {"height", PARAMETER_INTEGER(struct forest_parameters, height), DEFAULT_INTEGER(256),
     BOUNDS(1, LONGEST_SIDE), .unit = "m", .description = "The plot's size from north to south."},
    {"years", PARAMETER_INTEGER(struct forest_parameters, years), DEFAULT_INTEGER(50),
     BOUNDS(0, 2000), .description = "How long the stand grows after it is sown."},
    {"competition", PARAMETER_CHOICE(struct forest_parameters, competition),
     DEFAULT_TEXT("asymmetric"), .choices = (const char *const[]){"symmetric", "asymmetric", NULL},
     .description = "Where crowns overlap, the trees share evenly, as they do water, or the "
                    "tallest takes nearly all, as it does light."},
    {"asymmetry", PARAMETER_INTEGER(struct forest_parameters, asymmetry), DEFAULT_INTEGER(6),
     BOUNDS(2, 8), .when = {"competition", BIT(COMPETITION_ASYMMETRIC)},
     .description = "A tree's share goes with its height to this power."},
    {"density", PARAMETER_NUMBER(struct forest_parameters, density), DEFAULT_NUMBER(400),
     BOUNDS(0, 20000), .description = "Seedlings in a hectare (100 x 100 units) at the start."},
    {"fertility", PARAMETER_NUMBER(struct forest_parameters, fertility), DEFAULT_NUMBER(0.3),
     BOUNDS(0, 20),
     .description = "Seeds a year from a full-grown tree in the open. One takes root if it falls "
                    "in a gap."},
    {"species", PARAMETER_JSON(struct forest_parameters, species), .fallback = &forest_species_json,
     BOUNDS(1, TAXA_MOST), .read = read_silvics, .item = &one_life,
     .description = "Rows with a name. Optional: weight, form, color, the radius and height when "
                    "full-grown, growth, tolerance, maturity, lifespan and dispersal."},
    GLADE_PARAMETERS(
        struct forest_parameters,
        "Whether all of the plot is sown, or noise leaves clearings for seeds to find."),
};
