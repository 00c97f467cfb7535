/* Most cells lie within the box, and their corners are the centres of the triangles around them.
 * The others are held as rings of half planes, and cut in homogeneous coordinates. There a corner
 * is an exact fraction, and one at infinity is no special case. */
#include "generators/algo/voronoi/cells.h"

#include "generators/base/integers.h"

enum { BOX_SIDES = 4, CORNER_WORK = 10, CUT_CORNER_WORK = 100 };

/* The half plane a x + b y + c <= 0, with the cell's site as the origin. */
struct side {
    int64_t a, b, c;
};

/* At (x, y) / weight. */
struct corner {
    wide x, y, weight;
};

struct ring {
    struct side *sides, *spare;
    size_t count;
};

static const struct side horizon = {0, 0, -1};

static struct side bisector(struct site own, struct site other) {
    const int64_t x = other.x - own.x, y = other.y - own.y;
    return (struct side){2 * x, 2 * y, -(x * x + y * y)};
}

/* Where a side starts. */
static struct corner corner_of(const struct ring *ring, size_t index) {
    const struct side p = ring->sides[(index ? index : ring->count) - 1], q = ring->sides[index];
    return (struct corner){(wide)p.b * q.c - (wide)p.c * q.b, (wide)p.c * q.a - (wide)p.a * q.c,
                           (wide)p.a * q.b - (wide)p.b * q.a};
}

static bool is_within(struct corner corner, struct side side) {
    return side.a * corner.x + side.b * corner.y + side.c * corner.weight < 0;
}

static void cut(struct ring *ring, struct side blade) {
    struct ring kept = {ring->spare, ring->sides, 0};
    bool starts_within = ring->count > 0 && is_within(corner_of(ring, 0), blade);
    for (size_t i = 0; i < ring->count; i++) {
        const bool ends_within = is_within(corner_of(ring, (i + 1) % ring->count), blade);
        if (starts_within || ends_within)
            kept.sides[kept.count++] = ring->sides[i];
        if (starts_within && !ends_within)
            kept.sides[kept.count++] = blade;
        starts_within = ends_within;
    }
    *ring = kept;
}

static struct ring ring_create(struct job *job, size_t neighbors) {
    const size_t most = neighbors + 1 + BOX_SIDES;
    job_spend(job, CUT_CORNER_WORK * most);
    return (struct ring){JOB_ARRAY(job, struct side, most), JOB_ARRAY(job, struct side, most), 0};
}

/* With no triangle all sites share a line, along which they are in order. */
static struct ring cut_strip(struct job *job, struct sites sites, uint32_t site,
                             const struct side walls[BOX_SIDES]) {
    struct ring ring = ring_create(job, 2);
    for (; ring.count < BOX_SIDES; ring.count++)
        ring.sides[ring.count] = walls[ring.count];
    if (site > 0)
        cut(&ring, bisector(sites.items[site], sites.items[site - 1]));
    if (site + 1 < sites.count)
        cut(&ring, bisector(sites.items[site], sites.items[site + 1]));
    return ring;
}

/* The next half around a site, or FORTUNE_NONE after the last. */
static uint32_t next_half(const struct triangulation *mesh, uint32_t site, uint32_t half) {
    const uint32_t turn = mesh->halves[half].turn;
    return turn == mesh->first_half[site] ? FORTUNE_NONE : turn;
}

static struct ring cut_fan(struct job *job, const struct triangulation *mesh, uint32_t site,
                           const struct side walls[BOX_SIDES]) {
    const uint32_t first = mesh->first_half[site];
    size_t neighbors = 0;
    for (uint32_t half = first; half != FORTUNE_NONE; half = next_half(mesh, site, half))
        neighbors++;
    struct ring ring = ring_create(job, neighbors);
    const struct site *sites = mesh->sites.items;
    for (uint32_t half = first; half != FORTUNE_NONE; half = next_half(mesh, site, half)) {
        ring.sides[ring.count++] = bisector(sites[site], sites[mesh->halves[half].to]);
        if (mesh->halves[half].turn == FORTUNE_NONE)
            ring.sides[ring.count++] = horizon;
    }
    for (size_t i = 0; i < BOX_SIDES; i++)
        cut(&ring, walls[i]);
    return ring;
}

static size_t trace_cut(struct job *job, const struct triangulation *mesh, uint32_t site,
                        struct voronoi_box box, struct vertex *corners) {
    const struct site own = mesh->sites.items[site];
    const struct side walls[BOX_SIDES] = {{1, 0, own.x - box.east},
                                          {0, 1, own.y - box.south},
                                          {-1, 0, box.west - own.x},
                                          {0, -1, box.north - own.y}};
    const struct job_mark mark = job_mark(job);
    const struct ring ring = mesh->triangle_count > 0 ? cut_fan(job, mesh, site, walls)
                                                      : cut_strip(job, mesh->sites, site, walls);
    for (size_t i = 0; i < ring.count; i++) {
        const struct corner corner = corner_of(&ring, i);
        corners[i] = (struct vertex){own.x + (int32_t)exact_round(corner.x, corner.weight),
                                     own.y + (int32_t)exact_round(corner.y, corner.weight), 0};
    }
    job_rewind(job, mark);
    return ring.count;
}

/* 0 unless the cell lies wholly within the box. */
static size_t trace_whole(const struct triangulation *mesh, uint32_t site, struct voronoi_box box,
                          struct vertex *corners) {
    size_t count = 0;
    for (uint32_t half = mesh->first_half[site]; half != FORTUNE_NONE;
         half = next_half(mesh, site, half)) {
        if (mesh->halves[half].triangle == FORTUNE_NONE)
            return 0;
        const struct site centre = mesh->centres[mesh->halves[half].triangle];
        if (centre.x <= box.west || centre.x >= box.east || centre.y <= box.north ||
            centre.y >= box.south)
            return 0;
        corners[count++] = (struct vertex){centre.x, centre.y, 0};
    }
    return count;
}

static bool coincide(struct vertex a, struct vertex b) {
    return a.x == b.x && a.y == b.y;
}

static size_t drop_repeats(struct vertex *corners, size_t count) {
    size_t kept = size_minimum(count, 1);
    for (size_t i = 1; i < count; i++)
        if (!coincide(corners[i], corners[kept - 1]))
            corners[kept++] = corners[i];
    return kept - (kept > 1 && coincide(corners[0], corners[kept - 1]));
}

struct moments cells_moments(const struct path *cell) {
    struct moments moments = {0};
    const struct vertex *corners = cell->vertices;
    for (size_t i = 2; i < cell->count; i++) {
        const int64_t ax = corners[i - 1].x - corners[0].x, ay = corners[i - 1].y - corners[0].y;
        const int64_t bx = corners[i].x - corners[0].x, by = corners[i].y - corners[0].y;
        const int64_t twice_area = ax * by - ay * bx;
        moments.x += (wide)twice_area * (ax + bx);
        moments.y += (wide)twice_area * (ay + by);
        moments.twice_area += twice_area;
    }
    return moments;
}

size_t cells_trace(struct job *job, const struct triangulation *mesh, uint32_t site,
                   struct voronoi_box box, struct vertex *corners) {
    size_t count = mesh->triangle_count > 0 ? trace_whole(mesh, site, box, corners) : 0;
    if (count == 0)
        count = trace_cut(job, mesh, site, box, corners);
    job_spend(job, CORNER_WORK * count);
    const struct path cell = {corners, drop_repeats(corners, count)};
    return cells_moments(&cell).twice_area > 0 ? cell.count : 0;
}
