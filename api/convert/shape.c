#include "api/convert/shape.h"

#include "generators/base/maths.h"

#include <string.h>

enum { SPOT_WORK = 8, USUAL_PASSES = 32, SHORT_STRETCH = 64 };

void shape_add(struct job *job, struct shape *shape, struct polyline part) {
    shape->parts = job_grow(job, shape->parts, shape->count, sizeof part);
    shape->parts[shape->count++] = part;
}

struct shape shape_of_feature(struct job *job, const struct feature *feature,
                              const struct window *window) {
    const double x = (double)(feature->x - window->x), y = (double)(feature->y - window->y);
    struct shape shape = {.type = feature->type};
    for (size_t i = 0; i < feature->path_count; i++) {
        const struct path *path = &feature->paths[i];
        const bool turned =
            feature->type == GEOMETRY_POLYGON && path_area_is_positive(path) != (i == 0);
        const struct polyline part = {JOB_ARRAY(job, struct spot, path->count), path->count};
        job_spend(job, SPOT_WORK * path->count);
        for (size_t k = 0; k < path->count; k++) {
            const struct vertex vertex = path->vertices[turned ? path->count - 1 - k : k];
            const double z = feature->has_heights ? vertex.z : feature->anchor.z;
            part.spots[k] = (struct spot){x + (double)vertex.x / FEATURE_PARTS,
                                          y + (double)vertex.y / FEATURE_PARTS, z / FEATURE_PARTS};
        }
        shape_add(job, &shape, part);
    }
    return shape;
}

double shape_ring_area(struct polyline ring) {
    double twice = 0;
    for (size_t i = 2; i < ring.count; i++) {
        const struct spot first = ring.spots[0], a = ring.spots[i - 1], b = ring.spots[i];
        twice += (a.x - first.x) * (b.y - first.y) - (a.y - first.y) * (b.x - first.x);
    }
    return twice / 2;
}

bool shape_ring_holds(struct polyline ring, struct spot spot) {
    bool inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        const struct spot a = ring.spots[i], b = ring.spots[(i + 1) % ring.count];
        if ((a.y > spot.y) != (b.y > spot.y))
            inside ^= spot.x < a.x + (spot.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

struct tolerance {
    double distance;
    double upward; /* 1 if heights count, else 0 */
};

/* The spot between `first` and `last` that is farthest from their chord, or 0 if none is beyond the
 * tolerance. A ring's `last` may be its count, which is its first spot again. */
static size_t farthest_between(struct polyline line, size_t first, size_t last,
                               struct tolerance tolerance) {
    const struct spot from = line.spots[first], to = line.spots[last < line.count ? last : 0];
    const double across = to.x - from.x, down = to.y - from.y;
    const double up = (to.z - from.z) * tolerance.upward;
    const double length = across * across + down * down + up * up,
                 inverse = length > 0 ? 1 / length : 0;
    size_t farthest = 0;
    double most = tolerance.distance * tolerance.distance;
    for (size_t i = first + 1; i < last; i++) {
        const double x = line.spots[i].x - from.x, y = line.spots[i].y - from.y;
        const double z = (line.spots[i].z - from.z) * tolerance.upward;
        const double along = maths_clamp((x * across + y * down + z * up) * inverse, 0, 1);
        const struct spot off = {x - along * across, y - along * down, z - along * up};
        const double distance = off.x * off.x + off.y * off.y + off.z * off.z;
        farthest = distance > most ? i : farthest;
        most = distance > most ? distance : most;
    }
    return farthest;
}

/* Where a line repeats itself, the farthest spot may be next to an end every time, which takes
 * quadratic time. So once the line has been gone over more often than usual, long stretches are
 * parted at their middle. */
static void simplify(struct job *job, struct polyline *line, bool ring,
                     struct tolerance tolerance) {
    const struct job_mark mark = job_mark(job);
    size_t *ends = JOB_ARRAY(job, size_t, line->count + 1), depth = 0; /* still to be reached */
    struct spot *kept = JOB_ARRAY(job, struct spot, line->count + 1);
    size_t count = 0;
    kept[count++] = line->spots[0];
    ends[depth++] = line->count - !ring;
    for (size_t first = 0, visited = 0; depth > 0;) {
        const size_t length = ends[depth - 1] - first;
        job_spend(job, SPOT_WORK * length);
        visited += length;
        const bool halves = visited > USUAL_PASSES * line->count && length > SHORT_STRETCH;
        const size_t farthest = farthest_between(*line, first, ends[depth - 1], tolerance);
        if (farthest) {
            ends[depth++] = halves ? first + length / 2 : farthest;
        } else {
            first = ends[--depth];
            kept[count++] = line->spots[first % line->count];
        }
    }
    line->count = count - ring;
    memcpy(line->spots, kept, line->count * sizeof *kept);
    job_rewind(job, mark);
}

static void simplify_parts(struct job *job, struct shape *shape, struct tolerance tolerance) {
    for (size_t i = 0; i < shape->count; i++)
        if (shape->parts[i].count > 2)
            simplify(job, &shape->parts[i], shape->type == GEOMETRY_POLYGON, tolerance);
}

void shape_simplify(struct job *job, struct shape *shape, double tolerance) {
    simplify_parts(job, shape, (struct tolerance){tolerance, 0});
}

void shape_simplify_in_space(struct job *job, struct shape *shape, double tolerance) {
    simplify_parts(job, shape, (struct tolerance){tolerance, 1});
}
