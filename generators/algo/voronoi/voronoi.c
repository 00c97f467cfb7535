#include "generators/algo/voronoi/voronoi.h"

#include "generators/algo/voronoi/cells.h"
#include "generators/algo/voronoi/exact.h"
#include "generators/base/sort.h"

enum { COORDINATE_BITS = 24, CENTROID_WORK = 40 };

/* The distinct sites in the order of the sweep, and for each the first index that has it. */
static struct sites order_sites(struct job *job, struct sites sites, uint32_t *indices) {
    struct sites ordered = {JOB_ARRAY(job, struct site, sites.count), 0};
    const struct job_mark mark = job_mark(job);
    struct keyed *keys = JOB_ARRAY(job, struct keyed, sites.count);
    for (uint32_t i = 0; i < sites.count; i++)
        keys[i] = (struct keyed){(uint64_t)(sites.items[i].y + VORONOI_REACH) << COORDINATE_BITS |
                                     (uint64_t)(sites.items[i].x + VORONOI_REACH),
                                 i};
    sort_by_key(job, keys, sites.count);
    for (size_t i = 0; i < sites.count; i++)
        if (i == 0 || keys[i].key != keys[i - 1].key) {
            indices[ordered.count] = keys[i].index;
            ordered.items[ordered.count++] = sites.items[keys[i].index];
        }
    job_rewind(job, mark);
    return ordered;
}

struct voronoi voronoi_create(struct job *job, struct sites sites, struct voronoi_box box) {
    /* A planar graph has fewer than three edges a site. Each side of the box adds one corner to a
     * cell at most, and one that is unbounded has a corner more than it has edges. */
    struct delaunay_edge *edges = JOB_ARRAY(job, struct delaunay_edge, 3 * sites.count);
    struct vertex *corners = JOB_ARRAY(job, struct vertex, (2 * 3 + 4 + 1) * sites.count);
    struct path *cells = job_allocate_zeroed(job, sites.count, sizeof *cells);

    const struct job_mark mark = job_mark(job);
    uint32_t *indices = JOB_ARRAY(job, uint32_t, sites.count);
    const struct triangulation mesh = fortune_sweep(job, order_sites(job, sites, indices));
    for (size_t i = 0; i < mesh.edge_count; i++) {
        const uint32_t a = indices[mesh.halves[2 * i].to], b = indices[mesh.halves[2 * i + 1].to];
        edges[i] = (struct delaunay_edge){a < b ? a : b, a < b ? b : a};
    }
    for (uint32_t site = 0; site < mesh.sites.count; site++) {
        const size_t count = cells_trace(job, &mesh, site, box, corners);
        cells[indices[site]] = (struct path){corners, count};
        corners += count;
    }
    job_rewind(job, mark);
    return (struct voronoi){edges, mesh.edge_count, cells};
}

double voronoi_cell_area(const struct path *cell) {
    return (double)cells_moments(cell).twice_area / 2;
}

struct site voronoi_cell_centroid(const struct path *cell) {
    const struct moments moments = cells_moments(cell);
    const wide weight = 3 * (wide)moments.twice_area;
    return (struct site){cell->vertices[0].x + (int32_t)exact_round(moments.x, weight),
                         cell->vertices[0].y + (int32_t)exact_round(moments.y, weight)};
}

void voronoi_relax(struct job *job, struct sites sites, struct voronoi_box box) {
    const struct job_mark mark = job_mark(job);
    const struct voronoi diagram = voronoi_create(job, sites, box);
    job_spend(job, CENTROID_WORK * sites.count);
    for (size_t i = 0; i < sites.count; i++)
        if (diagram.cells[i].count > 0)
            sites.items[i] = voronoi_cell_centroid(&diagram.cells[i]);
    job_rewind(job, mark);
}
