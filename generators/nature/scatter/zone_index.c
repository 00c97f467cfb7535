#include "generators/nature/scatter/zone_index.h"

enum { BANDS = 256, EDGE_WORK = 3 };

/* Within a band, the edges of one zone follow each other. */
struct zone_edge {
    const struct zone *zone;
    const struct vertex *from, *to;
};

/* Without `edges` it counts each band's; with them it uses `starts` as where the next one goes. */
static void file_edge(struct job *job, const struct zone_index *index, struct zone_edge edge) {
    const struct feature *shape = &edge.zone->shape;
    const int64_t reach = feature_width_in_parts(shape) / 2 + 1;
    const int64_t origin = shape->y * FEATURE_PARTS - index->box.north;
    const int64_t north = origin + integer_minimum(edge.from->y, edge.to->y) - reach;
    const int64_t south = origin + integer_maximum(edge.from->y, edge.to->y) + reach;
    const int64_t first = integer_maximum(integer_floor_divide(north, index->band_height), 0);
    const int64_t last =
        integer_minimum(integer_floor_divide(south, index->band_height), BANDS - 1);
    job_spend(job, EDGE_WORK * (uint64_t)integer_maximum(last - first + 4, 4));
    for (int64_t band = first; band <= last; band++) {
        const size_t place = index->starts[band + 1]++;
        if (index->edges)
            index->edges[place] = edge;
    }
}

static void file_zones(struct job *job, const struct zone_index *index, const struct zones *zones) {
    job_spend(job, zones->count);
    for (const struct zone *zone = zones->items; zone < zones->items + zones->count; zone++)
        for (size_t k = 0; zone_is_near(zone, index->box) && k < zone->shape.path_count; k++) {
            const struct path *path = &zone->shape.paths[k];
            for (size_t i = 0; i < path_segment_count(path, zone->shape.type); i++)
                file_edge(job, index,
                          (struct zone_edge){zone, &path->vertices[i],
                                             &path->vertices[(i + 1) % path->count]});
        }
}

struct zone_index zone_index_create(struct job *job, const struct zones *zones,
                                    struct poisson_box box) {
    struct zone_index index = {.box = box, .band_height = (box.south - box.north) / BANDS + 1};
    if (zones->count == 0)
        return index;
    index.starts = job_allocate_zeroed(job, BANDS + 1, sizeof *index.starts);
    file_zones(job, &index, zones);
    /* Filing again moves each band's start to its end, which is where the next one starts. */
    size_t total = 0;
    for (size_t band = 1; band <= BANDS; band++) {
        const size_t count = index.starts[band];
        index.starts[band] = total;
        total += count;
    }
    index.edges = JOB_ARRAY(job, struct zone_edge, total);
    file_zones(job, &index, zones);
    return index;
}

struct sighting {
    bool touches; /* the point is within half the width of the edge */
    bool crosses; /* a ray from it to the east passes through the edge */
};

static struct sighting sight(const struct zone_edge *edge, int64_t x, int64_t y) {
    const struct feature *shape = &edge->zone->shape;
    const double east = (double)(x - shape->x * FEATURE_PARTS - edge->from->x);
    const double south = (double)(y - shape->y * FEATURE_PARTS - edge->from->y);
    const double run = (double)edge->to->x - edge->from->x;
    const double fall = (double)edge->to->y - edge->from->y;
    const double length = run * run + fall * fall, along = east * run + south * fall;
    const double aside = run * south - fall * east;
    const double gap = along <= 0 ? east * east + south * south
                       : along >= length
                           ? (east - run) * (east - run) + (south - fall) * (south - fall)
                           : aside * aside / length;
    const double width = (double)feature_width_in_parts(shape);
    return (struct sighting){4 * gap <= width * width, shape->type == GEOMETRY_POLYGON &&
                                                           (south < 0) != (south < fall) &&
                                                           (aside > 0) == (fall > 0)};
}

bool zone_index_holds(struct job *job, const struct zone_index *index, int64_t x, int64_t y) {
    if (!index->starts)
        return false;
    const int64_t band = (y - index->box.north) / index->band_height;
    const struct zone_edge *edge = index->edges + index->starts[band];
    const struct zone_edge *end = index->edges + index->starts[band + 1];
    job_spend(job, EDGE_WORK * (uint64_t)(end - edge));
    for (bool inside = false; edge < end; edge++) {
        if (x < edge->zone->bounds.west || x >= edge->zone->bounds.east)
            continue;
        const struct sighting sighting = sight(edge, x, y);
        inside ^= sighting.crosses;
        if (sighting.touches || (inside && (edge + 1 == end || edge[1].zone != edge->zone)))
            return true;
    }
    return false;
}
