/* Fractal ground by subdivision. A coarse lattice of random heights is halved again and again, and
 * each halving displaces by less than the one before.
 *
 * The lattice is as long and as wide as the map needs, with one node to spare all round. So no size
 * is special, the edges are like the middle, and the cost is linear in the cells. */
#pragma once

#include "generators/base/job.h"

enum subdivision_method {
    /* Each new node is the mean of the old ones around it, displaced (Fournier, Fussell and
     * Carpenter, 1982). */
    SUBDIVISION_MIDPOINT,
    /* Centres come first, and each edge's midpoint is the mean of two ends and two centres. */
    SUBDIVISION_DIAMOND_SQUARE,
    /* Each triangle is divided into four, and then every vertex, old or new, is perturbed: Voss's
     * successive random additions (1985), on a mesh of triangles. */
    SUBDIVISION_DIVIDE_AND_PERTURB,
};

struct subdivision {
    enum subdivision_method method;
    int64_t levels;   /* of halving */
    double roughness; /* 1 less the Hurst exponent */
};

/* Row by row, `stride` apart. */
struct subdivided {
    float *heights;
    size_t width, height, stride;
};

/* The first lattice's heights lie in -1..1. */
struct subdivided subdivision_run(struct job *job, struct subdivision subdivision, uint64_t key,
                                  size_t width, size_t height);
