/* Method: a line sweeps south. What is nearer to a site behind it than to the line is settled, and
 * is bounded by a beach line of parabolas. A new site splits the arc above it, which joins two
 * sites by an edge. An arc vanishes when the line leaves the circle through its site and those of
 * its neighbours, which makes a triangle.
 * Source: Steven Fortune, "A sweepline algorithm for Voronoi diagrams", Algorithmica 2, 1987. */
#include "generators/algo/voronoi/fortune.h"

#include "generators/algo/voronoi/events.h"

enum { SITE_WORK = 300 };

struct sweep {
    struct job *job;
    struct triangulation mesh;
    struct beach beach;
    struct events events;
};

/* Returns the half that leaves `from`. */
static uint32_t add_edge(struct triangulation *mesh, uint32_t from, uint32_t to) {
    const uint32_t half = (uint32_t)(2 * mesh->edge_count++);
    mesh->halves[half] = (struct half_edge){to, FORTUNE_NONE, FORTUNE_NONE};
    mesh->halves[half + 1] = (struct half_edge){from, FORTUNE_NONE, FORTUNE_NONE};
    return half;
}

static struct arc *add_arc(struct sweep *sweep, struct arc *after, uint32_t site, uint32_t half) {
    struct arc *arc = beach_insert(sweep->job, &sweep->beach, after, sweep->mesh.sites.items[site]);
    arc->site = site;
    arc->half = half;
    return arc;
}

static void reach_site(struct sweep *sweep, uint32_t site) {
    const struct site place = sweep->mesh.sites.items[site];
    struct arc *above = beach_find(&sweep->beach, place);
    const uint32_t onward = above->half;
    above->half = add_edge(&sweep->mesh, above->site, site);
    sweep->mesh.first_half[site] = above->half ^ 1;
    struct arc *own = add_arc(sweep, above, site, above->half ^ 1);
    /* In the first row no parabola has any width, so there is nothing to split. */
    if (above->focus.y == place.y)
        return;
    struct arc *rest = add_arc(sweep, own, above->site, onward);
    events_review(&sweep->events, above);
    events_review(&sweep->events, rest);
}

static void close_arc(struct sweep *sweep, struct arc *arc) {
    struct triangulation *mesh = &sweep->mesh;
    struct arc *west = arc->previous, *east = arc->next;
    const uint32_t triangle = (uint32_t)mesh->triangle_count++;
    const uint32_t sides[] = {west->half, arc->half, add_edge(mesh, east->site, west->site)};
    for (size_t i = 0; i < 3; i++) {
        mesh->halves[sides[i]].turn = sides[(i + 2) % 3] ^ 1;
        mesh->halves[sides[i]].triangle = triangle;
    }
    mesh->centres[triangle] = circle_centre(&arc->circle);
    west->half = sides[2] ^ 1;
    events_drop(&sweep->events, arc);
    beach_remove(&sweep->beach, arc);
    events_review(&sweep->events, west);
    events_review(&sweep->events, east);
}

/* A site on the hull must start with the half to which no turn leads. */
static void start_hull_sites(const struct triangulation *mesh) {
    for (uint32_t half = 0; half < 2 * mesh->edge_count; half++)
        if (mesh->halves[half].turn == FORTUNE_NONE)
            mesh->first_half[mesh->halves[half].to] = half ^ 1;
}

struct triangulation fortune_sweep(struct job *job, struct sites sites) {
    struct sweep sweep = {job,
                          {sites, JOB_ARRAY(job, struct half_edge, 6 * sites.count),
                           JOB_ARRAY(job, struct site, 2 * sites.count),
                           .first_half = JOB_ARRAY(job, uint32_t, sites.count)},
                          .events = events_create(job, 2 * sites.count)};
    if (sites.count > 0)
        add_arc(&sweep, NULL, 0, FORTUNE_NONE);
    for (uint32_t site = 1; site <= sites.count; site++) {
        job_spend(job, SITE_WORK);
        const struct site *next = site < sites.count ? &sites.items[site] : NULL;
        for (struct arc *arc; (arc = events_due(&sweep.events, next));)
            close_arc(&sweep, arc);
        if (next)
            reach_site(&sweep, site);
    }
    start_hull_sites(&sweep.mesh);
    return sweep.mesh;
}
