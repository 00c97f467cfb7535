#include "generators/nature/scatter/zones.h"

#include "generators/model/bind.h"
#include "generators/nature/scatter/zone_reader.h"

#define FURTHEST ((double)WINDOW_COORDINATE_LIMIT)

struct plain_zone {
    double x, y, radius, width, height, margin;
    struct content line, polygon;
    const char *name;
};

enum { X, Y, RADIUS, WIDTH, HEIGHT, LINE, POLYGON, MARGIN, NAME };

static const struct parameter members[] = {
    [X] = {"x", PARAMETER_NUMBER(struct plain_zone, x), BOUNDS(-FURTHEST, FURTHEST)},
    [Y] = {"y", PARAMETER_NUMBER(struct plain_zone, y), BOUNDS(-FURTHEST, FURTHEST)},
    [RADIUS] = {"radius", PARAMETER_NUMBER(struct plain_zone, radius), BOUNDS(0, ZONE_MOST_SIZE)},
    [WIDTH] = {"width", PARAMETER_NUMBER(struct plain_zone, width), BOUNDS(0, ZONE_MOST_SIZE)},
    [HEIGHT] = {"height", PARAMETER_NUMBER(struct plain_zone, height), BOUNDS(0, ZONE_MOST_SIZE)},
    [LINE] = {"line", PARAMETER_JSON(struct plain_zone, line)},
    [POLYGON] = {"polygon", PARAMETER_JSON(struct plain_zone, polygon)},
    [MARGIN] = {"margin", PARAMETER_NUMBER(struct plain_zone, margin), BOUNDS(0, ZONE_MOST_SIZE)},
    [NAME] = {"name", PARAMETER_TEXT(struct plain_zone, name), BOUNDS(0, 256)},
};

static const struct parameter_table member_table = PARAMETER_TABLE(members, struct plain_zone);

static struct value position(struct job *job, double x, double y) {
    return VALUE_OF_ITEMS(job, VALUE_OF_NUMBER(x), VALUE_OF_NUMBER(y));
}

static struct value corners(struct job *job, const struct plain_zone *box) {
    const double east = box->x + box->width, south = box->y + box->height;
    return VALUE_OF_ITEMS(job, position(job, box->x, box->y), position(job, east, box->y),
                          position(job, east, south), position(job, box->x, south));
}

static struct value spell_plain(struct job *job, const struct plain_zone *zone, uint64_t given) {
    struct value spelt = VALUE_EMPTY_OBJECT;
    given |= (zone->margin > 0 ? BIT(MARGIN) : 0) | (zone->name ? BIT(NAME) : 0);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (given & BIT(i))
            value_add(job, &spelt, members[i].name, parameter_value(job, &members[i], zone));
    return spelt;
}

static struct value add_plain(struct zone_reader *reader, struct node node) {
    struct job *job = reader->job;
    struct plain_zone zone = {0};
    const uint64_t given = bind_object(job, &member_table, node.value, &zone, &node.place) &
                           ~(BIT(MARGIN) | BIT(NAME));
    const double grown = 2 * zone.margin;
    if (given == (BIT(X) | BIT(Y) | BIT(RADIUS))) {
        const struct value centre = position(job, zone.x, zone.y);
        zone_reader_add(reader, GEOMETRY_POINT, (struct node){&centre, node.place},
                        2 * zone.radius + grown, false);
    } else if (given == (BIT(X) | BIT(Y) | BIT(WIDTH) | BIT(HEIGHT))) {
        const struct value ring = corners(job, &zone);
        zone_reader_add(reader, GEOMETRY_POLYGON, (struct node){&ring, node.place}, grown, false);
    } else if ((given & ~BIT(WIDTH)) == BIT(LINE)) {
        node_require(job, node, "width");
        zone_reader_add(reader, GEOMETRY_LINE, node_require(job, node, "line"), zone.width + grown,
                        false);
    } else if (given == BIT(POLYGON)) {
        zone_reader_add(reader, GEOMETRY_POLYGON, node_require(job, node, "polygon"), grown, false);
    } else {
        bind_fail(job, node.place,
                  "must be a circle {x, y, radius}, a rectangle {x, y, width, height}, "
                  "{line, width}, {polygon}, or GeoJSON");
    }
    for (size_t i = RADIUS; i <= HEIGHT; i++)
        if (given & BIT(i) && parameter_value(job, &members[i], &zone).number + grown == 0)
            bind_fail(job, node.place, "covers no ground, since its %s is 0", members[i].name);
    return spell_plain(job, &zone, given);
}

/* Returns it in its one spelling, or if it is GeoJSON as it came. */
static struct value add_zone(struct zone_reader *reader, struct node node) {
    if (!node_member(reader->job, node, "type").value)
        return add_plain(reader, node);
    zone_reader_add_geojson(reader, node);
    return *node.value;
}

const void *zones_read(struct job *job, struct value *value, struct place place) {
    struct zone_reader reader = {.job = job};
    const struct node all = {value, place};
    struct value spelt = VALUE_EMPTY_ARRAY;
    if (value->kind != VALUE_ARRAY)
        value_add(job, &spelt, NULL, add_zone(&reader, all));
    for (size_t i = 0; value->kind == VALUE_ARRAY && i < value->count; i++)
        value_add(job, &spelt, NULL, add_zone(&reader, node_item(job, all, i)));
    *value = spelt;
    return job_copy(job, &reader.zones, sizeof reader.zones);
}
