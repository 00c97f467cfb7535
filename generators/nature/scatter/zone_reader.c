#include "generators/nature/scatter/zone_reader.h"

#include "generators/base/maths.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_VERTICES = 200000,
    MOST_EXTENT = 10000000,  /* in units from a zone's first position: its vertices have 32 bits */
    MERCATOR_HALF = 1 << 24, /* units in 180 degrees, as map tiles have it */
    MOST_LATITUDE = 89,
};

struct node node_member(struct job *job, struct node object, const char *name) {
    const struct value *value = object.value && object.value->kind == VALUE_OBJECT
                                    ? value_member(object.value, name)
                                    : NULL;
    if (!value || value->kind == VALUE_NULL)
        return (struct node){0};
    return (struct node){
        value, {object.place.parameter, text_format(job, "%s.%s", object.place.path, name)}};
}

struct node node_require(struct job *job, struct node object, const char *name) {
    if (object.value->kind != VALUE_OBJECT)
        bind_fail(job, object.place, "must be an object, but is %s",
                  value_describe(job, object.value));
    const struct node member = node_member(job, object, name);
    if (!member.value)
        bind_fail(job, object.place, "needs a member \"%s\"", name);
    return member;
}

struct node node_item(struct job *job, struct node array, size_t index) {
    return (struct node){&array.value->items[index], place_item(job, array.place, index)};
}

size_t node_count(struct job *job, struct node array, size_t least, const char *what) {
    if (array.value->kind != VALUE_ARRAY || array.value->count < least)
        bind_fail(job, array.place, "must be %s, but is %s", what,
                  value_describe(job, array.value));
    return array.value->count;
}

double node_length(struct job *job, struct node length) {
    return length.value ? bind_number(job, length.value, 0, ZONE_MOST_SIZE, length.place) : 0;
}

static double read_coordinate(struct job *job, struct node position, size_t axis, double limit) {
    const struct node number = node_item(job, position, axis);
    return bind_number(job, number.value, -limit, limit, number.place);
}

/* In FEATURE_PARTS. */
struct spot {
    int64_t x, y;
};

static struct spot read_spot(struct job *job, struct node position, bool geographic) {
    const double limit = (double)WINDOW_COORDINATE_LIMIT;
    node_count(job, position, 2, "a position [x, y]");
    double x = read_coordinate(job, position, 0, geographic ? 180 : limit);
    double y = read_coordinate(job, position, 1, geographic ? MOST_LATITUDE : limit);
    if (geographic) {
        const double sine = maths_sin(y * MATHS_PI / 180);
        x = x * MERCATOR_HALF / 180;
        y = maths_log((1 - sine) / (1 + sine)) * MERCATOR_HALF / (2 * MATHS_PI);
    }
    return (struct spot){feature_parts(x), feature_parts(y)};
}

/* The first position of a zone becomes its origin, and each widens its bounds. */
static struct vertex take_position(struct zone_reader *reader, struct zone *zone,
                                   struct node position, bool geographic) {
    struct job *job = reader->job;
    const struct spot spot = read_spot(job, position, geographic);
    if (++reader->vertex_count > MOST_VERTICES)
        bind_fail(job, position.place, "is past the %d positions that all zones together may have",
                  MOST_VERTICES);
    struct poisson_box *box = &zone->bounds;
    if (box->west > box->east) {
        zone->shape.x = integer_floor_divide(spot.x, FEATURE_PARTS);
        zone->shape.y = integer_floor_divide(spot.y, FEATURE_PARTS);
    }
    const int64_t x = spot.x - zone->shape.x * FEATURE_PARTS;
    const int64_t y = spot.y - zone->shape.y * FEATURE_PARTS;
    if (integer_maximum(llabs(x), llabs(y)) > (int64_t)MOST_EXTENT * FEATURE_PARTS)
        bind_fail(job, position.place, "must lie within %d units of its shape's first position",
                  MOST_EXTENT);
    const int64_t reach = feature_width_in_parts(&zone->shape) / 2 + 1;
    *box = (struct poisson_box){
        integer_minimum(box->west, spot.x - reach), integer_minimum(box->north, spot.y - reach),
        integer_maximum(box->east, spot.x + reach), integer_maximum(box->south, spot.y + reach)};
    return (struct vertex){(int32_t)x, (int32_t)y, 0};
}

static struct path read_path(struct zone_reader *reader, struct zone *zone, struct node list,
                             bool geographic) {
    struct job *job = reader->job;
    const enum geometry_type type = zone->shape.type;
    size_t count = type == GEOMETRY_POINT  ? 1
                   : type == GEOMETRY_LINE ? node_count(job, list, 2, "2 or more positions")
                                           : node_count(job, list, 3, "3 or more positions");
    struct vertex *vertices = JOB_ARRAY(job, struct vertex, count);
    for (size_t i = 0; i < count; i++) {
        const struct job_mark mark = job_mark(job); /* the places in messages would add up */
        const struct node position = type == GEOMETRY_POINT ? list : node_item(job, list, i);
        vertices[i] = take_position(reader, zone, position, geographic);
        job_rewind(job, mark);
    }
    const struct vertex last = vertices[count - 1];
    count -= type == GEOMETRY_POLYGON && last.x == vertices[0].x && last.y == vertices[0].y;
    return (struct path){vertices, count};
}

/* A polygon with no holes may be given as its outline alone. */
static bool is_one_ring(const struct value *polygon) {
    const struct value *first =
        polygon->kind == VALUE_ARRAY && polygon->count > 0 ? polygon->items : NULL;
    return !first || first->kind != VALUE_ARRAY ||
           (first->count > 0 && first->items[0].kind != VALUE_ARRAY);
}

void zone_reader_add(struct zone_reader *reader, enum geometry_type type, struct node coordinates,
                     double width, bool geographic) {
    struct job *job = reader->job;
    const bool rings = type == GEOMETRY_POLYGON && !is_one_ring(coordinates.value);
    const size_t count = rings ? coordinates.value->count : 1;
    struct path *paths = JOB_ARRAY(job, struct path, count);
    struct zone zone = {{.type = type, .paths = paths, .path_count = count, .width = width},
                        {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN}};
    for (size_t i = 0; i < count; i++)
        paths[i] = read_path(reader, &zone, rings ? node_item(job, coordinates, i) : coordinates,
                             geographic);
    struct zones *zones = &reader->zones;
    zones->items = job_grow(job, zones->items, zones->count, sizeof zone);
    zones->items[zones->count++] = zone;
}
