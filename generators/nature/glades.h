/* Woods and clearings from noise, read at any point rather than on a grid. */
#pragma once

#include "generators/algo/lattice.h"
#include "generators/model/parameter.h"

enum glade_pattern { GLADES_EVEN, GLADES_NOISE };
enum { GLADES_OCTAVES = 3, GLADES_WORK = 60 };

extern const char *const glade_pattern_names[];

struct glade_settings {
    enum glade_pattern pattern;
    double wavelength, clearings, softness;
};

/* Rows of a parameter table, whose struct has a struct glade_settings called `glades`. */
// clang-format off
#define GLADE_PARAMETERS(owner, pattern_description)                                               \
    {"pattern", PARAMETER_CHOICE(owner, glades.pattern), DEFAULT_TEXT("even"),                     \
     .choices = glade_pattern_names, .description = (pattern_description)},                        \
    {"wavelength", PARAMETER_NUMBER(owner, glades.wavelength), DEFAULT_NUMBER(160),                \
     BOUNDS(1, 1e9), .unit = "m", .when = {"pattern", BIT(GLADES_NOISE)},                          \
     .description = "The size of the woods and the clearings."},                                   \
    {"clearings", PARAMETER_NUMBER(owner, glades.clearings), DEFAULT_NUMBER(0.4), BOUNDS(0, 1),    \
     .when = {"pattern", BIT(GLADES_NOISE)},                                                       \
     .description = "The share of the plants that clearings take away."},                          \
    {"softness", PARAMETER_NUMBER(owner, glades.softness), DEFAULT_NUMBER(0.4), BOUNDS(0, 1),      \
     .when = {"pattern", BIT(GLADES_NOISE)},                                                       \
     .description = "How gradually a wood gives way to a clearing; 0 is a sharp edge."}
// clang-format on

struct glades {
    struct glade_settings settings;
    struct glade_octave {
        struct lattice_axis x, y;
        uint64_t key;
    } octaves[GLADES_OCTAVES];
};

struct glades glades_create(const struct glade_settings *settings, uint64_t seed);

/* From 0 in a clearing to 1 in a wood, and 1 - clearings on average. x and y are in FEATURE_PARTS.
 */
double glades_share(const struct glades *glades, int64_t x, int64_t y);
