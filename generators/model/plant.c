#include "generators/model/plant.h"

#include "generators/base/hash.h"

const char *const plant_form_names[] = {"broadleaf", "conifer", "palm", "shrub",
                                        "grass",     "rock",    NULL};

enum { ID_DIGITS = 16 };

/* What a feature points to, in one allocation. */
struct plant_point {
    struct path path;
    struct vertex vertex;
    char id[ID_DIGITS + 1];
};

static struct value in_units(int32_t parts) {
    return VALUE_OF_NUMBER((double)parts / FEATURE_PARTS);
}

static char *write_id(const struct plant *plant, char id[ID_DIGITS + 1]) {
    const uint64_t name = hash_position(plant->key, plant->x, plant->y);
    for (int i = 0; i < ID_DIGITS; i++)
        id[i] = "0123456789abcdef"[name >> 4 * i & 15];
    id[ID_DIGITS] = '\0';
    return id;
}

const char *plant_id(struct job *job, const struct plant *plant) {
    return write_id(plant, JOB_ARRAY(job, char, ID_DIGITS + 1));
}

struct feature plant_feature(struct job *job, const struct plant *plant,
                             const struct legend *species, bool on_ground) {
    struct plant_point *point = JOB_NEW(job, struct plant_point);
    point->path = (struct path){&point->vertex, 1};
    point->vertex = (struct vertex){(int32_t)integer_floor_modulo(plant->x, FEATURE_PARTS),
                                    (int32_t)integer_floor_modulo(plant->y, FEATURE_PARTS),
                                    on_ground ? plant->ground : 0};
    return (struct feature){
        .id = write_id(plant, point->id),
        .type = GEOMETRY_POINT,
        .x = integer_floor_divide(plant->x, FEATURE_PARTS),
        .y = integer_floor_divide(plant->y, FEATURE_PARTS),
        .paths = &point->path,
        .path_count = 1,
        .has_heights = on_ground,
        .anchor = point->vertex,
        .entry = plant->entry,
        .properties = VALUE_OF_MEMBERS(
            job, {"species", VALUE_OF_TEXT(species->entries[plant->entry].name)},
            {"radius", in_units(plant->radius)}, {"height", in_units(plant->height)})};
}
