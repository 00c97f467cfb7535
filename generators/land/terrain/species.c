#include "generators/land/terrain/species.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#define SHARE_TOLERANCE 1e-9 /* decimal shares that make 1 may make a little more in binary */

static const struct parameter row_members[] = {
    TAXON_MEMBERS(struct terrain_object, TAXON_LEAST_SIZE),
    {"share", PARAMETER_NUMBER(struct terrain_object, share), BOUNDS(0, 1), .required = true},
    {"underwater", PARAMETER_BOOLEAN(struct terrain_object, underwater)},
};

static const struct parameter_table members = PARAMETER_TABLE(row_members, struct terrain_object);

const struct parameter terrain_object_item = {.type = PARAMETER_TYPE_JSON, .members = &members};

/* Always in the first shade of its form, since one species may stand in several regions. */
static struct terrain_object read_object(struct job *job, const struct value *value,
                                         struct place place) {
    struct terrain_object object = {0};
    bind_object(job, &members, value, &object, &place);
    object.color = taxon_complete(job, &object.common, 0, place);
    return object;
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
        value_add(job, &canonical, NULL, taxon_spell(job, &members, &stand.objects[i]));
    }
    if (shares > 1 + SHARE_TOLERANCE)
        bind_fail(job, place, "has shares that add up to %g, which is more than 1", shares);
    *objects = canonical;
    return job_copy(job, &stand, sizeof stand);
}

static size_t find_or_add(struct job *job, struct terrain_species *species,
                          const struct terrain_object *object, struct place place) {
    for (size_t i = 0; i < species->count; i++) {
        if (!text_equal_ignoring_case(species->entries[i].name, object->common.name))
            continue;
        if (species->entries[i].color != object->color)
            bind_fail(job, place, "gives \"%s\" the color #%06x, but it has #%06x already",
                      object->common.name, object->color, species->entries[i].color);
        return i;
    }
    if (species->count == TERRAIN_MOST_SPECIES)
        bind_fail(job, place, "brings the table to more than %d species", TERRAIN_MOST_SPECIES);
    species->entries = job_grow(job, species->entries, species->count, sizeof *species->entries);
    species->entries[species->count] = (struct legend_entry){
        (uint32_t)species->count, object->common.name, object->color, WALKABLE_UNSTATED};
    return species->count++;
}

void terrain_species_enrol(struct job *job, struct terrain_species *species,
                           const struct terrain_stand *stand, struct place place) {
    for (size_t i = 0; i < stand->count; i++) {
        struct terrain_object *object = &stand->objects[i];
        object->entry = find_or_add(job, species, object, place);
        const struct taxon *own = &object->common;
        species->widest = own->radius > species->widest ? own->radius : species->widest;
        species->tallest = own->height > species->tallest ? own->height : species->tallest;
    }
}
