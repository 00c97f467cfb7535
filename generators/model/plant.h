/* A plant, or a rock: what generators place, painters draw and results list as a point. */
#pragma once

#include "generators/model/feature.h"
#include "generators/model/legend.h"

enum plant_form {
    PLANT_BROADLEAF,
    PLANT_CONIFER,
    PLANT_PALM,
    PLANT_SHRUB,
    PLANT_GRASS,
    PLANT_ROCK,
};

/* The `choices` of a parameter. */
extern const char *const plant_form_names[];

/* Lengths and positions are in FEATURE_PARTS of a unit. */
struct plant {
    int64_t x, y;
    int32_t ground; /* the height of its foot above sea level */
    int32_t radius; /* of its crown */
    int32_t height; /* from its foot to its top */
    enum plant_form form;
    size_t entry; /* an index into the legend of its species */
    uint64_t key; /* for its own variation */
};

/* A point with no width, and the properties `species`, `radius` and `height`, to which value_add
 * can add. Its id follows from its place and key. With `on_ground`, it has `ground` as its z. */
struct feature plant_feature(struct job *job, const struct plant *plant,
                             const struct legend *species, bool on_ground);

/* The id of that feature. */
const char *plant_id(struct job *job, const struct plant *plant);

/* Those properties, to open a list of struct property_definition with. */
// clang-format off
#define PLANT_PROPERTIES {"species", VALUE_TEXT}, {"radius", VALUE_NUMBER}, {"height", VALUE_NUMBER}
// clang-format on
