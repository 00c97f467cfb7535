#include "generators/land/terrain/regions.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

struct terrain_regions terrain_regions_create(struct job *job, size_t room) {
    return (struct terrain_regions){.entries = JOB_ARRAY(job, struct legend_entry, room),
                                    .stands = JOB_ARRAY(job, struct terrain_stand, room)};
}

static void check_distinct(struct job *job, const struct terrain_regions *regions,
                           const struct legend_entry *entry, struct place place) {
    for (size_t i = 0; i < regions->count; i++) {
        const struct legend_entry *earlier = &regions->entries[i];
        if (earlier->id == entry->id)
            bind_fail(job, place, "has the id %u, which \"%s\" has too", entry->id, earlier->name);
        if (text_equal(earlier->name, entry->name))
            bind_fail(job, place, "repeats the name \"%s\"", entry->name);
    }
}

struct value terrain_regions_add(struct job *job, struct terrain_regions *regions,
                                 const struct terrain_region_row *row, uint64_t given,
                                 struct place place) {
    const size_t index = regions->count;
    struct legend_entry entry = {given & BIT(REGION_ID) ? (uint32_t)row->id : (uint32_t)index,
                                 row->name, legend_read_color(job, row->color, place),
                                 WALKABLE_UNSTATED};
    struct value spelling =
        VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(entry.name)},
                         {"color", VALUE_OF_TEXT(text_format(job, "#%06x", entry.color))});
    if (entry.id != index)
        value_add(job, &spelling, "id", VALUE_OF_INTEGER(entry.id));
    if (given & BIT(REGION_WALKABLE)) {
        entry.walkable = row->walkable ? WALKABLE_YES : WALKABLE_NO;
        value_add(job, &spelling, "walkable", VALUE_OF_BOOLEAN(row->walkable));
    }
    const struct terrain_stand *stand = row->objects.parsed;
    regions->stands[index] = stand ? *stand : (struct terrain_stand){0};
    if (regions->stands[index].count > 0)
        value_add(job, &spelling, "objects", *row->objects.value);
    terrain_species_enrol(job, &regions->species, &regions->stands[index], place);
    check_distinct(job, regions, &entry, place);
    regions->entries[regions->count++] = entry;
    return spelling;
}
