/* Whether a feature meets a window is decided in integers, with no rounding. That is why the parts
 * of a window always agree with the whole. */
#include "generators/model/feature.h"

#include <assert.h>
#include <math.h>

/* Holds the product of any two differences of positions. */
__extension__ typedef __int128 wide;

/* In FEATURE_PARTS from a feature's origin. */
struct offset {
    int64_t x, y;
};

/* It holds its west and north edges, but not its east and south ones. */
struct covered_box {
    int64_t west, north, east, south;
};

void feature_list_add(struct job *job, struct feature_list *list, struct feature feature) {
    assert(feature.path_count > 0 && feature.paths[0].count > 0);
    assert(feature.width >= 0 && feature.width <= FEATURE_MOST_WIDTH);
    list->items = job_grow(job, list->items, list->count, sizeof feature);
    list->items[list->count++] = feature;
}

size_t feature_vertex_count(const struct feature *feature) {
    size_t count = 0;
    for (size_t i = 0; i < feature->path_count; i++)
        count += feature->paths[i].count;
    return count;
}

int64_t feature_width_in_parts(const struct feature *feature) {
    return feature_parts(feature->width);
}

static struct offset offset_of(const struct feature *feature, int64_t x, int64_t y) {
    return (struct offset){(x - feature->x) * FEATURE_PARTS, (y - feature->y) * FEATURE_PARTS};
}

/* Twice the signed area of the triangle that the point makes with the segment. */
static wide cross(struct segment segment, struct offset point) {
    const struct vertex a = segment.from, b = segment.to;
    return (wide)((int64_t)b.x - a.x) * (point.y - a.y) -
           (wide)((int64_t)b.y - a.y) * (point.x - a.x);
}

static wide dot(struct segment segment, struct offset point) {
    const struct vertex a = segment.from, b = segment.to;
    return (wide)((int64_t)b.x - a.x) * (point.x - a.x) +
           (wide)((int64_t)b.y - a.y) * (point.y - a.y);
}

static wide length_squared(struct segment segment) {
    return dot(segment, (struct offset){segment.to.x, segment.to.y});
}

bool path_area_is_positive(const struct path *ring) {
    wide twice = 0;
    for (size_t i = 0; i < ring->count; i++)
        twice += cross(path_segment(ring, i), (struct offset){0, 0});
    return twice > 0;
}

/* By the even-odd rule. */
static bool polygon_holds(const struct feature *feature, struct offset point) {
    bool inside = false;
    for (const struct path *ring = feature->paths; ring < feature->paths + feature->path_count;
         ring++)
        for (size_t i = 0; i < ring->count; i++) {
            const struct segment edge = path_segment(ring, i);
            if ((edge.from.y > point.y) != (edge.to.y > point.y))
                inside ^= (cross(edge, point) > 0) == (edge.to.y > edge.from.y);
        }
    return inside;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

/* Merely touching counts only at a point that the ground holds. */
static bool reaches(wide gap, wide reach, bool held) {
    return gap < reach || (gap == reach && held);
}

static bool end_reaches(struct vertex end, int64_t width, const struct covered_box *ground) {
    const int64_t x = clamp(end.x, ground->west, ground->east);
    const int64_t y = clamp(end.y, ground->north, ground->south);
    const wide across = x - end.x, down = y - end.y;
    return reaches(4 * (across * across + down * down), (wide)width * width,
                   x < ground->east && y < ground->south);
}

static bool side_reaches(struct segment segment, int64_t width, struct offset corner, bool held) {
    const wide along = dot(segment, corner), length = length_squared(segment);
    const wide aside = 2 * cross(segment, corner);
    /* No segment is 2^33 long, so this passes over only what is out of reach and would overflow. */
    const wide most = (wide)width << 33;
    return along > 0 && along < length && aside <= most && aside >= -most &&
           reaches(aside * aside, length * width * width, held);
}

/* Whether the span from a to b, grown by `slack` at both ends, overlaps that from low to high. */
static bool spans_overlap(int32_t a, int32_t b, int64_t slack, int64_t low, int64_t high) {
    return (a < b ? a : b) - slack < high && (a < b ? b : a) + slack > low;
}

static bool boxes_overlap(struct segment segment, int64_t slack, const struct covered_box *ground) {
    return spans_overlap(segment.from.x, segment.to.x, slack, ground->west, ground->east) &&
           spans_overlap(segment.from.y, segment.to.y, slack, ground->north, ground->south);
}

/* Either the segment cuts through the ground, or the two are nearest at an end or at a corner. */
static bool segment_meets(struct segment segment, int64_t width, const struct covered_box *ground) {
    if (!boxes_overlap(segment, width / 2 + 1, ground))
        return false;
    if (end_reaches(segment.from, width, ground) || end_reaches(segment.to, width, ground))
        return true;
    bool left = false, right = false;
    for (int i = 0; i < 4; i++) {
        const struct offset corner = {i % 2 ? ground->east : ground->west,
                                      i / 2 ? ground->south : ground->north};
        if (side_reaches(segment, width, corner, i == 0))
            return true;
        left |= cross(segment, corner) < 0;
        right |= cross(segment, corner) > 0;
    }
    return left && right && boxes_overlap(segment, 0, ground);
}

bool feature_meets(const struct feature *feature, const struct window *window) {
    const struct offset start = offset_of(feature, window->x, window->y);
    const struct offset end = offset_of(feature, window_column_x(window, window->width),
                                        window_row_y(window, window->height));
    const struct covered_box ground = {start.x, start.y, end.x, end.y};
    const int64_t width = feature_width_in_parts(feature);
    for (const struct path *path = feature->paths; path < feature->paths + feature->path_count;
         path++)
        for (size_t i = 0; i < path_segment_count(path, feature->type); i++)
            if (segment_meets(path_segment(path, i), width, &ground))
                return true;
    /* With no edge on it, the ground is wholly inside or wholly outside. */
    return feature->type == GEOMETRY_POLYGON && polygon_holds(feature, start);
}

static double distance_squared(struct segment segment, struct offset point) {
    const wide along = dot(segment, point), length = length_squared(segment);
    if (along > 0 && along < length) {
        const double aside = (double)cross(segment, point);
        return aside * aside / (double)length;
    }
    const struct vertex end = along > 0 ? segment.to : segment.from;
    const double across = (double)(point.x - end.x), down = (double)(point.y - end.y);
    return across * across + down * down;
}

double feature_distance(const struct feature *feature, int64_t x, int64_t y) {
    const struct offset point = offset_of(feature, x, y);
    if (feature->type == GEOMETRY_POLYGON && polygon_holds(feature, point))
        return 0;
    double least = INFINITY;
    for (const struct path *path = feature->paths; path < feature->paths + feature->path_count;
         path++)
        for (size_t i = 0; i < path_segment_count(path, feature->type); i++) {
            const double square = distance_squared(path_segment(path, i), point);
            least = square < least ? square : least;
        }
    return sqrt(least) / FEATURE_PARTS;
}

struct value feature_list_properties(struct job *job, const struct feature_list *list) {
    struct value seen = VALUE_EMPTY_OBJECT;
    for (size_t index = 0; index < list->count; index++) {
        const struct feature *feature = &list->items[index];
        job_spend(job, feature->properties.count * seen.count);
        for (size_t i = 0; i < feature->properties.count; i++)
            if (!value_member(&seen, feature->properties.items[i].name))
                value_add(job, &seen, feature->properties.items[i].name,
                          feature->properties.items[i]);
    }
    return seen;
}
