#include "generators/land/terrain/species.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#define SHARE_TOLERANCE 1e-9 /* decimal shares that make 1 may make a little more in binary */

struct row {
    struct terrain_object object;
    const char *color;
};

enum { NAME, SHARE, FORM, COLOR, RADIUS, HEIGHT, UNDERWATER };

static const struct parameter row_members[] = {
    [NAME] = {"name", PARAMETER_TEXT(struct row, object.species), BOUNDS(1, 64), .required = true},
    [SHARE] = {"share", PARAMETER_NUMBER(struct row, object.share), BOUNDS(0, 1), .required = true},
    [FORM] = {"form", PARAMETER_CHOICE(struct row, object.form), .choices = plant_form_names},
    [COLOR] = {"color", PARAMETER_TEXT(struct row, color), BOUNDS(0, 64)},
    [RADIUS] = {"radius", PARAMETER_NUMBER(struct row, object.radius), BOUNDS(0.05, 30)},
    [HEIGHT] = {"height", PARAMETER_NUMBER(struct row, object.height), BOUNDS(0.05, 120)},
    [UNDERWATER] = {"underwater", PARAMETER_BOOLEAN(struct row, object.underwater)},
};

static const struct parameter_table members = PARAMETER_TABLE(row_members, struct row);

const struct parameter terrain_object_item = {.type = PARAMETER_TYPE_JSON, .members = &members};

/* What a row leaves out follows from its form. */
static const struct terrain_object usual[] = {
    [PLANT_BROADLEAF] = {.color = 0x4f8a3c, .radius = 4.6, .height = 18},
    [PLANT_CONIFER] = {.color = 0x2f6647, .radius = 3.4, .height = 22},
    [PLANT_PALM] = {.color = 0x4f9a3e, .radius = 3.6, .height = 13},
    [PLANT_SHRUB] = {.color = 0x6f8f45, .radius = 1.5, .height = 1.8},
    [PLANT_GRASS] = {.color = 0xa3b060, .radius = 0.9, .height = 1},
    [PLANT_ROCK] = {.color = 0x9a958c, .radius = 1.6, .height = 1.6},
};

static struct terrain_object read_object(struct job *job, const struct value *value,
                                         struct place place) {
    struct row row = {0};
    const uint64_t given = bind_object(job, &members, value, &row, &place);
    struct terrain_object object = row.object;
    const struct terrain_object *kind = &usual[object.form];
    object.color = given & BIT(COLOR) ? legend_read_color(job, row.color, place) : kind->color;
    object.radius = given & BIT(RADIUS) ? object.radius : kind->radius;
    object.height = given & BIT(HEIGHT) ? object.height : kind->height;
    return object;
}

static struct value spell_object(struct job *job, const struct terrain_object *object) {
    struct value spelling = VALUE_OF_MEMBERS(
        job, {"name", VALUE_OF_TEXT(object->species)}, {"share", VALUE_OF_NUMBER(object->share)},
        {"form", VALUE_OF_TEXT(plant_form_names[object->form])},
        {"color", VALUE_OF_TEXT(text_format(job, "#%06x", object->color))},
        {"radius", VALUE_OF_NUMBER(object->radius)}, {"height", VALUE_OF_NUMBER(object->height)});
    if (object->underwater)
        value_add(job, &spelling, "underwater", VALUE_OF_BOOLEAN(true));
    return spelling;
}

const void *terrain_stand_read(struct job *job, struct value *objects, struct place place) {
    if (objects->kind != VALUE_ARRAY)
        bind_fail(job, place, "must be an array, but is %s", value_describe(job, objects));
    const struct terrain_stand stand = {JOB_ARRAY(job, struct terrain_object, objects->count),
                                        objects->count};
    struct value canonical = VALUE_EMPTY_ARRAY;
    double shares = 0;
    for (size_t i = 0; i < stand.count; i++) {
        stand.objects[i] = read_object(job, &objects->items[i], place_item(job, place, i));
        shares += stand.objects[i].share;
        value_add(job, &canonical, NULL, spell_object(job, &stand.objects[i]));
    }
    if (shares > 1 + SHARE_TOLERANCE)
        bind_fail(job, place, "has shares that add up to %g, which is more than 1", shares);
    *objects = canonical;
    return job_copy(job, &stand, sizeof stand);
}

static size_t find_or_add(struct job *job, struct terrain_species *species,
                          const struct terrain_object *object, struct place place) {
    for (size_t i = 0; i < species->count; i++) {
        if (!text_equal(species->entries[i].name, object->species))
            continue;
        if (species->entries[i].color != object->color)
            bind_fail(job, place, "gives \"%s\" the color #%06x, but it has #%06x already",
                      object->species, object->color, species->entries[i].color);
        return i;
    }
    if (species->count == TERRAIN_MOST_SPECIES)
        bind_fail(job, place, "brings the table to more than %d species", TERRAIN_MOST_SPECIES);
    species->entries = job_grow(job, species->entries, species->count, sizeof *species->entries);
    species->entries[species->count] = (struct legend_entry){
        (uint32_t)species->count, object->species, object->color, WALKABLE_UNSTATED};
    return species->count++;
}

void terrain_species_enrol(struct job *job, struct terrain_species *species,
                           const struct terrain_stand *stand, struct place place) {
    for (size_t i = 0; i < stand->count; i++) {
        struct terrain_object *object = &stand->objects[i];
        object->entry = find_or_add(job, species, object, place);
        species->widest = object->radius > species->widest ? object->radius : species->widest;
        species->tallest = object->height > species->tallest ? object->height : species->tallest;
    }
}
