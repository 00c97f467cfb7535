#include "generators/land/voronoi/zones.h"

#include "generators/algo/perlin_reference.h"
#include "generators/base/hash.h"
#include "generators/base/sort.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <math.h>

enum { OCTAVES = 3, OCTAVE_WORK = 15 };

/* How far a full island's ground has sunk at the middle of the map's sides, in the noise's units.
 */
#define ISLAND_DROP 2.5

struct zone {
    const char *name, *color;
    struct zone_limits limits;
    int64_t id;
    bool walkable;
};

enum { ZONE_NAME, ZONE_COLOR, ZONE_ELEVATION, ZONE_MOISTURE, ZONE_ID, ZONE_WALKABLE };

static const struct parameter zone_members[] = {
    [ZONE_NAME] = {"name", PARAMETER_TEXT(struct zone, name), BOUNDS(1, 64), .required = true},
    [ZONE_COLOR] = {"color", PARAMETER_TEXT(struct zone, color), BOUNDS(0, 64), .required = true},
    [ZONE_ELEVATION] = {"elevation", PARAMETER_NUMBER(struct zone, limits.elevation), BOUNDS(0, 1)},
    [ZONE_MOISTURE] = {"moisture", PARAMETER_NUMBER(struct zone, limits.moisture), BOUNDS(0, 1)},
    [ZONE_ID] = {"id", PARAMETER_INTEGER(struct zone, id), BOUNDS(0, UINT32_MAX)},
    [ZONE_WALKABLE] = {"walkable", PARAMETER_BOOLEAN(struct zone, walkable)},
};

const struct parameter_table voronoi_zones_members = PARAMETER_TABLE(zone_members, struct zone);

static void check_row(struct job *job, const struct voronoi_zones *zones, size_t index,
                      struct place place) {
    const struct legend_entry *entries = zones->legend.entries;
    const struct zone_limits own = zones->limits[index];
    for (size_t i = 0; i < index; i++) {
        if (entries[i].id == entries[index].id || text_equal(entries[i].name, entries[index].name))
            bind_fail(job, place, "has the %s of \"%s\" again",
                      entries[i].id == entries[index].id ? "id" : "name", entries[i].name);
        if (zones->limits[i].elevation >= own.elevation &&
            zones->limits[i].moisture >= own.moisture)
            bind_fail(job, place,
                      "could get no cell, since \"%s\" takes them first: put it earlier",
                      entries[i].name);
    }
    if (index + 1 == zones->legend.count && (own.elevation < 1 || own.moisture < 1))
        bind_fail(job, place,
                  "is the last biome and takes all other cells: leave out its elevation and "
                  "moisture");
}

static struct value spell_row(struct job *job, const struct legend_entry *entry,
                              struct zone_limits limits, size_t index) {
    struct value row =
        VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(entry->name)},
                         {"color", VALUE_OF_TEXT(text_format(job, "#%06x", entry->color))});
    if (limits.elevation < 1)
        value_add(job, &row, "elevation", VALUE_OF_NUMBER(limits.elevation));
    if (limits.moisture < 1)
        value_add(job, &row, "moisture", VALUE_OF_NUMBER(limits.moisture));
    if (entry->id != index)
        value_add(job, &row, "id", VALUE_OF_INTEGER(entry->id));
    if (entry->walkable != WALKABLE_UNSTATED)
        value_add(job, &row, "walkable", VALUE_OF_BOOLEAN(entry->walkable == WALKABLE_YES));
    return row;
}

const void *voronoi_zones_read(struct job *job, struct value *table, struct place place) {
    struct legend_entry *entries = JOB_ARRAY(job, struct legend_entry, table->count);
    struct zone_limits *limits = JOB_ARRAY(job, struct zone_limits, table->count);
    const struct voronoi_zones zones = {{entries, table->count}, limits};
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < table->count; i++) {
        const struct place row = place_item(job, place, i);
        struct zone zone = {.limits = {1, 1}, .id = (int64_t)i};
        const uint64_t given =
            bind_object(job, &voronoi_zones_members, &table->items[i], &zone, &row);
        const enum walkability stated = zone.walkable ? WALKABLE_YES : WALKABLE_NO;
        entries[i] = (struct legend_entry){(uint32_t)zone.id, zone.name,
                                           legend_read_color(job, zone.color, row),
                                           given & BIT(ZONE_WALKABLE) ? stated : WALKABLE_UNSTATED};
        limits[i] = zone.limits;
        check_row(job, &zones, i, row);
        value_add(job, &canonical, NULL, spell_row(job, &entries[i], limits[i], i));
    }
    *table = canonical;
    return job_copy(job, &zones, sizeof zones);
}

/* Each key has its own stretch of the noise, which repeats after 256 cells. */
static struct perlin_reference_position locate(double cells, uint64_t key, uint64_t axis) {
    const double position = cells + 256 * hash_fraction(hash_index(key, axis));
    const int64_t line = (int64_t)floor(position);
    return (struct perlin_reference_position){{(uint8_t)line, (uint8_t)(line + 1)},
                                              position - (double)line};
}

static double noise_at(struct site site, double wavelength, uint64_t key) {
    double sum = 0, share = 1;
    for (uint64_t octave = 0; octave < OCTAVES; octave++) {
        sum += share * perlin_reference(locate(site.x / (wavelength * share), key, 3 * octave),
                                        locate(site.y / (wavelength * share), key, 3 * octave + 1),
                                        locate(0, key, 3 * octave + 2));
        share /= 2;
    }
    return sum;
}

/* 0 at the middle of the box, 1 at the middle of its sides, and 2 at its corners and beyond. */
static double remoteness(struct site site, struct voronoi_box box) {
    const double x = 2.0 * (site.x - box.west) / (box.east - box.west) - 1;
    const double y = 2.0 * (site.y - box.north) / (box.south - box.north) - 1;
    return x * x + y * y < 2 ? x * x + y * y : 2;
}

/* For each site, the share of them that lie lower, with itself counted as half. */
static const double *rank_sites(struct job *job, struct sites sites, struct voronoi_box box,
                                double wavelength, double drop, uint64_t key) {
    const double lowest = -2 * (PERLIN_REFERENCE_BOUND + ISLAND_DROP), steps = 0x1p28;
    double *ranks = JOB_ARRAY(job, double, sites.count);
    const struct job_mark mark = job_mark(job);
    struct keyed *levels = JOB_ARRAY(job, struct keyed, sites.count);
    for (uint32_t i = 0; i < sites.count; i++) {
        job_spend(job, (uint64_t)OCTAVES * OCTAVE_WORK);
        const double level =
            noise_at(sites.items[i], wavelength, key) - drop * remoteness(sites.items[i], box);
        levels[i] = (struct keyed){(uint64_t)((level - lowest) * steps), i};
    }
    sort_by_key(job, levels, sites.count);
    for (size_t i = 0; i < sites.count; i++)
        ranks[levels[i].index] = ((double)i + 0.5) / (double)sites.count;
    job_rewind(job, mark);
    return ranks;
}

const uint32_t *voronoi_zones_assign(struct job *job, const struct voronoi_zones *zones,
                                     const struct climate *climate, struct sites sites,
                                     struct voronoi_box box) {
    uint32_t *rows = job_allocate_zeroed(job, sites.count, sizeof *rows);
    const struct job_mark mark = job_mark(job);
    const double *elevation = rank_sites(job, sites, box, climate->wavelength,
                                         ISLAND_DROP * climate->island, climate->elevation_key);
    const double *moisture =
        rank_sites(job, sites, box, climate->wavelength, 0, climate->moisture_key);
    job_spend(job, sites.count * zones->legend.count);
    for (size_t i = 0; i < sites.count; i++)
        while (elevation[i] >= zones->limits[rows[i]].elevation ||
               moisture[i] >= zones->limits[rows[i]].moisture)
            rows[i]++;
    job_rewind(job, mark);
    return rows;
}
