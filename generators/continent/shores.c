#include "generators/continent/shores.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/continent/lakes.h"
#include "generators/continent/reach.h"

#include <math.h>

enum { PER_LINK = LAKE_VERTICES_PER_LINK, VERTEX_WORK = 20, MOST_RIVALS = 32, FINEST_FENCED = 8 };

#define MOST_PUSH 0.22  /* of the edge that a point halves */
#define RIVAL_REACH 1.5 /* in spacings, between the first corners of two edges */
#define OWN_SHARE 0.6F  /* of the square of the distance to any other edge */

struct edge {
    struct shore_point from, to;
};

/* The edges near one, itself first. Its points stay nearer to it than to the rest, so that shores
 * do not cross at a neck or a sharp corner. */
struct fence {
    const struct edge *edges[MOST_RIVALS];
    size_t count;
};

static float square_distance(struct shore_point point, const struct edge *edge) {
    return vector_square_distance(
        (struct vector){(float)(point.x - edge->from.x), (float)(point.y - edge->from.y)},
        (struct vector){(float)(edge->to.x - edge->from.x), (float)(edge->to.y - edge->from.y)});
}

static bool is_within(const struct fence *fence, struct shore_point point) {
    const float own = square_distance(point, fence->edges[0]);
    for (size_t i = 1; i < fence->count; i++)
        if (own > OWN_SHARE * square_distance(point, fence->edges[i]))
            return false;
    return true;
}

static struct fence build_fence(const struct edge *own, const struct edge *edges, size_t count,
                                double reach) {
    struct fence fence = {{own}, 1};
    for (const struct edge *other = edges; other < edges + count && fence.count < MOST_RIVALS;
         other++)
        if (fabs(other->from.x - own->from.x) < reach &&
            fabs(other->from.y - own->from.y) < reach && other != own)
            fence.edges[fence.count++] = other;
    return fence;
}

/* Halfway from b to c, pushed square to that: toward the curve through all four, and by `rough`. */
static struct shore_point halve(const struct shore_point *four, double rough,
                                const struct fence *fence) {
    const struct shore_point a = four[0], b = four[1], c = four[2], d = four[3];
    const double east = c.x - b.x, south = c.y - b.y;
    const double curve = ((b.x + c.x - a.x - d.x) * south - (b.y + c.y - a.y - d.y) * east) /
                         (16 * (east * east + south * south));
    const double push = maths_clamp(curve + rough, -MOST_PUSH, MOST_PUSH);
    for (int thirds = 3;; thirds--) {
        const struct shore_point point = {b.x + east / 2 + push * thirds / 3 * south,
                                          b.y + south / 2 - push * thirds / 3 * east};
        if (thirds == 0 || !fence || is_within(fence, point))
            return point;
    }
}

static void subdivide(struct shore_point *ring, size_t count, const struct fence *fences,
                      uint64_t key) {
    static const double roughnesses[] = {0.11, 0.22, 0.2, 0.12, 0, 0};
    for (size_t stride = PER_LINK, pass = 0; stride > 1; stride /= 2, pass++)
        for (size_t i = 0; i < count; i += stride) {
            const size_t next = i + stride < count ? i + stride : 0;
            const struct shore_point four[] = {ring[(i ? i : count) - stride], ring[i], ring[next],
                                               ring[next + stride < count ? next + stride : 0]};
            const double roll = 2 * hash_fraction(hash_mix(key + i + stride / 2)) - 1;
            ring[i + stride / 2] = halve(four, roughnesses[pass] * roll,
                                         stride >= FINEST_FENCED ? &fences[i / PER_LINK] : NULL);
        }
}

static struct path keep_ring(struct job *job, const struct fence *fences, size_t links,
                             uint64_t key, int32_t level) {
    const size_t count = links * PER_LINK;
    job_spend(job, VERTEX_WORK * count);
    struct shore_point *ring = JOB_ARRAY(job, struct shore_point, count);
    for (size_t i = 0; i < links; i++)
        ring[i * PER_LINK] = fences[i].edges[0]->from;
    subdivide(ring, count, fences, key);
    struct vertex *vertices = JOB_ARRAY(job, struct vertex, count);
    for (size_t i = 0; i < count; i++)
        vertices[i] = (struct vertex){(int32_t)(ring[i].x * FEATURE_PARTS),
                                      (int32_t)(ring[i].y * FEATURE_PARTS), level};
    return (struct path){job_keep(job, vertices, count * sizeof *vertices), count};
}

const struct path *shores_keep(struct job *job, const struct shores *shores) {
    size_t total = 0;
    for (size_t ring = 0; ring < shores->ring_count; ring++)
        total += shores->corner_counts[ring];
    struct edge *edges = JOB_ARRAY(job, struct edge, total);
    for (size_t ring = 0, first = 0; ring < shores->ring_count;
         first += shores->corner_counts[ring++])
        for (size_t i = 0; i < shores->corner_counts[ring]; i++)
            edges[first + i] =
                (struct edge){shores->corners[first + i],
                              shores->corners[first + (i + 1) % shores->corner_counts[ring]]};
    job_spend(job, total * total);
    struct fence *fences = JOB_ARRAY(job, struct fence, total);
    for (size_t i = 0; i < total; i++)
        fences[i] = build_fence(&edges[i], edges, total, RIVAL_REACH * shores->spacing);

    struct path *rings = JOB_ARRAY(job, struct path, shores->ring_count);
    for (size_t ring = 0, first = 0; ring < shores->ring_count;
         first += shores->corner_counts[ring++])
        rings[ring] = keep_ring(job, fences + first, shores->corner_counts[ring],
                                hash_index(shores->key, ring), shores->level);
    return job_keep(job, rings, shores->ring_count * sizeof *rings);
}
