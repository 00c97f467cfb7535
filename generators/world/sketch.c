#include "generators/world/sketch.h"

#include "generators/base/integers.h"

#include <math.h>
#include <string.h>

enum {
    POINT_WORK = 60,
    CELL_WORK = 2,
};

#define SHORE_EDGE_CELLS 1.5F

/* A position on one axis, in cells. */
struct cell_position {
    int32_t whole;
    float fraction;
};

size_t sketch_stride(const struct sketch *sketch) {
    return size_round_up(sketch->window.width * sketch->scale, KERNEL_LANES);
}

float *sketch_allocate(const struct sketch *sketch, float value) {
    const size_t count = sketch_stride(sketch) * sketch->window.height * sketch->scale;
    job_spend(sketch->job, count);
    float *plane = JOB_ARRAY(sketch->job, float, count);
    water_kernels(sketch->job->host->kernels)->fill(plane, value, count);
    return plane;
}

static struct cell_position locate(const struct sketch *sketch, int64_t from_window,
                                   int32_t parts) {
    const int64_t scale = (int64_t)sketch->scale, sample = FEATURE_PARTS * sketch->window.step;
    const int64_t halves = (from_window * FEATURE_PARTS + parts) * 2 * scale + (scale - 1) * sample;
    return (struct cell_position){(int32_t)integer_floor_divide(halves, 2 * sample),
                                  (float)integer_floor_modulo(halves, 2 * sample) /
                                      (float)(2 * sample)};
}

struct frame {
    struct cell_position x, y;
};

static struct frame frame_at(const struct sketch *sketch, const struct continent *continent,
                             struct vertex vertex) {
    return (struct frame){locate(sketch, continent->x - sketch->window.x, vertex.x),
                          locate(sketch, continent->y - sketch->window.y, vertex.y)};
}

static size_t clip(int32_t whole, float offset, size_t count) {
    return (size_t)integer_minimum(integer_maximum((int64_t)whole + (int64_t)offset, 0),
                                   (int64_t)count);
}

/* The cells within `radius` of the segment, and a few more. */
static struct cell_area area_around(const struct sketch *sketch, const struct cell_segment *segment,
                                    float radius) {
    const size_t width = sketch->window.width * sketch->scale;
    const size_t height = sketch->window.height * sketch->scale;
    const float west = segment->x + kernel_minimum(segment->east, 0) - radius;
    const float north = segment->y + kernel_minimum(segment->south, 0) - radius;
    const float east = segment->x + kernel_maximum(segment->east, 0) + radius + 1;
    const float south = segment->y + kernel_maximum(segment->south, 0) + radius + 1;
    const size_t first = clip(segment->column, west, width),
                 last = clip(segment->column, east, width);
    if (first == last)
        return (struct cell_area){0};
    const size_t lanes = size_round_up(last - first, KERNEL_LANES);
    const size_t start = size_minimum(first, sketch_stride(sketch) - lanes);
    return (struct cell_area){start, start + lanes, clip(segment->row, north, height),
                              clip(segment->row, south, height), sketch_stride(sketch)};
}

static size_t area_size(struct cell_area area) {
    return (area.east - area.west) * (area.south - area.north);
}

static struct cell_segment segment_between(struct frame frame, float cells_per_unit, float from_x,
                                           float from_y, float to_x, float to_y) {
    return (struct cell_segment){frame.x.whole,
                                 frame.y.whole,
                                 frame.x.fraction + from_x * cells_per_unit,
                                 frame.y.fraction + from_y * cells_per_unit,
                                 (to_x - from_x) * cells_per_unit,
                                 (to_y - from_y) * cells_per_unit};
}

/* Between two vertices, in the frame of a third. */
static struct cell_segment edge_between(const struct sketch *sketch, struct frame frame,
                                        struct vertex origin, struct vertex from,
                                        struct vertex to) {
    return segment_between(frame, 1 / (FEATURE_PARTS * sketch_cell_size(sketch)),
                           (float)(from.x - origin.x), (float)(from.y - origin.y),
                           (float)(to.x - origin.x), (float)(to.y - origin.y));
}

struct river_walk {
    const struct sketch *sketch;
    const struct continent *continent;
    struct window ground; /* with its radius */
    float least_flow, length;
    sketch_river_visitor *visit;
    void *context;
};

static size_t count_stretches(const struct river_walk *walk, const struct reach *reach) {
    const float wanted = (float)patch_spacing(walk->continent->patch) /
                         (walk->length * sketch_cell_size(walk->sketch));
    /* A wide river's stretches each cover many cells, and its bends are slow. */
    const size_t finer = !walk->sketch->smooth ? 1 : reach->first_width > 40 ? 2 : 4;
    size_t count = 1;
    while ((float)count < wanted && count < finer * reach_segment_count(reach))
        count *= 2;
    return count;
}

static void walk_reach(const struct reach *reach, void *context) {
    const struct river_walk *walk = context;
    const struct sketch *sketch = walk->sketch;
    if (reach->flow < walk->least_flow ||
        !reach_may_meet(reach, walk->continent->x, walk->continent->y, &walk->ground))
        return;
    const float per_metre = 1 / sketch_cell_size(sketch);
    const struct frame frame = frame_at(sketch, walk->continent, reach->from);
    const size_t count = count_stretches(walk, reach);
    size_t work = POINT_WORK * count;
    struct course course;
    reach_trace(sketch->job, reach, count, &course);
    for (size_t i = 0; i < count; i++) {
        struct stretch stretch = {
            segment_between(frame, per_metre, course.x[i], course.y[i], course.x[i + 1],
                            course.y[i + 1]),
            .surface = course.surface[i], .fall = course.surface[i] - course.surface[i + 1],
            .half_width = (course.width[i] + course.width[i + 1]) / 4 * per_metre,
            .way = (float)i / (float)count};
        stretch.area = area_around(sketch, &stretch.segment, stretch.half_width + sketch->radius);
        if (area_size(stretch.area))
            walk->visit(reach, &stretch, walk->context);
        work += CELL_WORK * area_size(stretch.area);
    }
    job_spend(sketch->job, work);
}

void sketch_rivers(const struct sketch *sketch, float least_flow, float length,
                   sketch_river_visitor *visit, void *context) {
    const struct window ground = window_pad(sketch->window, (size_t)sketch->radius + 2);
    for (size_t i = 0; i < sketch->continents.count; i++) {
        const struct continent *continent = sketch->continents.items[i];
        rivers_visit(
            &continent->rivers, continent->patch, &ground, walk_reach,
            &(struct river_walk){sketch, continent, ground, least_flow, length, visit, context});
    }
}

struct lake_walk {
    const struct sketch *sketch;
    const struct lake *lake;
    struct frame frame; /* of the lake's least corner */
    struct cell_area area;
    float *distances;
    uint8_t *crossings; /* a plane: whether the shore passes just west of a cell */
};

static void cross_rows(const struct lake_walk *walk, struct cell_segment edge, float end_y) {
    const struct cell_area area = walk->area;
    const size_t first = clip(edge.row, ceilf(kernel_minimum(edge.y, end_y)), area.south);
    const size_t last = clip(edge.row, ceilf(kernel_maximum(edge.y, end_y)), area.south);
    for (size_t row = first; row < last; row++) {
        const float share = ((float)((int64_t)row - edge.row) - edge.y) / (end_y - edge.y);
        const size_t column = clip(edge.column, ceilf(edge.x + share * edge.east), area.east);
        if (column < area.east)
            walk->crossings[row * area.stride + column] ^= 1;
    }
}

static void walk_ring(const struct lake_walk *walk, const struct path *ring, size_t stride) {
    const struct sketch *sketch = walk->sketch;
    const struct water_kernels *kernels = water_kernels(sketch->job->host->kernels);
    const struct vertex origin = walk->lake->least;
    const float top = (float)-walk->frame.y.whole - sketch->radius - 1;
    const float bottom = top + (float)walk->area.south + 2 * sketch->radius + 2;
    size_t work = ring->count / stride;
    struct cell_segment edge = edge_between(
        sketch, walk->frame, origin, ring->vertices[ring->count - stride], ring->vertices[0]);
    for (size_t i = 0; i < ring->count; i += stride) {
        const struct cell_segment next =
            edge_between(sketch, walk->frame, origin, ring->vertices[i],
                         ring->vertices[i + stride < ring->count ? i + stride : 0]);
        if (kernel_maximum(edge.y, next.y) >= top && kernel_minimum(edge.y, next.y) <= bottom) {
            const struct cell_area area = area_around(sketch, &edge, sketch->radius);
            kernels->measure(walk->distances, &edge, &area);
            cross_rows(walk, edge, next.y);
            work += POINT_WORK + CELL_WORK * area_size(area);
        }
        edge = next;
    }
    job_spend(sketch->job, work);
}

static void walk_lake(const struct lake_walk *walk, int level) {
    const struct sketch *sketch = walk->sketch;
    const struct cell_area area = walk->area;
    for (size_t row = area.north; row < area.south; row++) {
        const size_t start = row * area.stride + area.west;
        water_kernels(sketch->job->host->kernels)
            ->fill(walk->distances + start, sketch->radius, area.east - area.west);
        memset(walk->crossings + start, 0, area.east - area.west);
    }
    const float link = (float)(1 << level) / sketch_cell_size(sketch);
    size_t stride = LAKE_VERTICES_PER_LINK;
    while (stride > 1 && link * (float)stride / LAKE_VERTICES_PER_LINK > 2 * SHORE_EDGE_CELLS)
        stride /= 2;
    for (size_t i = 0; i < walk->lake->ring_count; i++)
        walk_ring(walk, &walk->lake->rings[i], stride);

    job_spend(sketch->job, CELL_WORK * area_size(area));
    for (size_t row = area.north; row < area.south; row++)
        for (size_t cell = row * area.stride + area.west, inside = 0;
             cell < row * area.stride + area.east; cell++) {
            inside ^= walk->crossings[cell];
            walk->distances[cell] *= inside ? -1.F : 1;
        }
}

/* A quick test, since a continent has hundreds of lakes. `ground` has a cell to spare. */
static bool lake_may_meet(const struct lake *lake, const struct continent *continent,
                          const struct window *ground) {
    const int64_t west = ground->x - continent->x, north = ground->y - continent->y;
    return lake->most.x >= west * FEATURE_PARTS && lake->most.y >= north * FEATURE_PARTS &&
           lake->least.x <= (west + (int64_t)ground->width * ground->step) * FEATURE_PARTS &&
           lake->least.y <= (north + (int64_t)ground->height * ground->step) * FEATURE_PARTS;
}

void sketch_lakes(const struct sketch *sketch, sketch_lake_visitor *visit, void *context) {
    const struct window ground = window_pad(sketch->window, (size_t)sketch->radius + 4);
    struct lake_walk walk = {.sketch = sketch};
    for (size_t i = 0; i < sketch->continents.count; i++) {
        const struct continent *continent = sketch->continents.items[i];
        for (size_t k = 0; k < continent->lakes.count; k++) {
            const struct lake *lake = walk.lake = &continent->lakes.items[k];
            if (!lake_may_meet(lake, continent, &ground))
                continue;
            walk.frame = frame_at(sketch, continent, lake->least);
            const struct cell_segment diagonal =
                edge_between(sketch, walk.frame, lake->least, lake->least, lake->most);
            walk.area = area_around(sketch, &diagonal, sketch->radius + 1);
            if (!area_size(walk.area))
                continue;
            if (!walk.distances) {
                walk.distances = sketch_allocate(sketch, sketch->radius);
                walk.crossings = job_allocate_zeroed(sketch->job, walk.area.stride,
                                                     sketch->window.height * sketch->scale);
            }
            walk_lake(&walk, continent->patch.level);
            visit(lake, walk.area, walk.distances, context);
        }
    }
}
