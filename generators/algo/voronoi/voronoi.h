/* Euclidean Voronoi diagrams and Delaunay triangulations, by Fortune's sweep in n log n.
 *
 * Sites lie on an integer lattice, and every decision is exact. So they may repeat, share a line or
 * a circle, and lie on or beyond the border, and the result is the same on every machine. */
#pragma once

#include "generators/model/feature.h"

/* No coordinate of a site or a box is further from 0. In FEATURE_PARTS, that is 83 km. */
enum { VORONOI_REACH = (1 << 23) - 1 };

struct site {
    int32_t x, y;
};

struct sites {
    struct site *items;
    size_t count;
};

struct voronoi_box {
    int32_t west, north, east, south;
};

/* Indices of sites, the lesser first. */
struct delaunay_edge {
    uint32_t from, to;
};

/* Of sites that coincide, only the first has edges and a cell. */
struct voronoi {
    /* Of a triangulation, or of a chain if all sites share a line. Where four or more share an
     * empty circle, it is one of the ways to cut up their polygon. */
    const struct delaunay_edge *edges;
    size_t edge_count;
    /* For each site, its cell within the box: a ring of positive area, or else no vertices. Corners
     * are rounded to the lattice, alike in all the cells that share them. */
    const struct path *cells;
};

/* The box has some area. */
struct voronoi voronoi_create(struct job *job, struct sites sites, struct voronoi_box box);

/* One round of Lloyd's method: each site that has a cell moves to the centroid of it. */
void voronoi_relax(struct job *job, struct sites sites, struct voronoi_box box);

double voronoi_cell_area(const struct path *cell);

/* Of a cell that has vertices. */
struct site voronoi_cell_centroid(const struct path *cell);
