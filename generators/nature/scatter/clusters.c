/* Normal clusters, after Thomas (1949). Unlike hers, each cell of a grid has just one centre, and
 * a cluster's count is bounded, so a window comes far nearer the target density than by chance. */
#include "generators/nature/scatter/planting.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"

#include <math.h>

#define HECTARE (1e4 * FEATURE_PARTS * FEATURE_PARTS)

/* No point lies further than this many deviations from its centre; one in 3,000 would. */
#define FURTHEST_DEVIATIONS 4.0
#define LEAST_TAIL 3.3546262790251185e-4 /* e to the power of -4 * 4 / 2 */

enum { CLUSTER_WORK = 30, POINT_WORK = 80 };
enum { DRAW_EAST = DRAW_OWN, DRAW_SOUTH, DRAW_COUNT, DRAW_REMAINDER, DRAW_DISTANCE, DRAW_BEARING };

/* The cells whose clusters can reach a box. Lengths are in FEATURE_PARTS. */
struct lattice {
    int64_t side, reach;
    int64_t west, north, east, south; /* columns and rows, the last included */
    double mean_count;
};

static struct lattice lattice_around(const struct scatter_parameters *scatter,
                                     struct poisson_box box) {
    const int64_t side = (int64_t)ceil(sqrt(scatter->cluster_size * HECTARE / scatter->density));
    const int64_t reach = planting_length(FURTHEST_DEVIATIONS * scatter->spread);
    box = poisson_box_grow(box, reach);
    return (struct lattice){side,
                            reach,
                            integer_floor_divide(box.west, side),
                            integer_floor_divide(box.north, side),
                            integer_floor_divide(box.east, side),
                            integer_floor_divide(box.south, side),
                            scatter->density * (double)side * (double)side / HECTARE};
}

uint64_t planting_cluster_work(const struct scatter_parameters *scatter, struct poisson_box box) {
    const struct lattice cells = lattice_around(scatter, box);
    const double work = (double)(cells.east - cells.west + 1) *
                        (double)(cells.south - cells.north + 1) *
                        (CLUSTER_WORK + POINT_WORK * cells.mean_count);
    return work < 0x1p63 ? (uint64_t)work : UINT64_C(1) << 63;
}

static double draw(uint64_t key, uint64_t purpose) {
    return hash_fraction(hash_index(key, purpose));
}

static void add_point(struct job *job, struct planting *planting, int64_t x, int64_t y,
                      uint64_t key, uint64_t cluster) {
    if (!poisson_box_holds(planting->box, x, y) || !planting_keeps(job, planting, x, y, key))
        return;
    const struct taxa *table = &planting->community->table;
    const uint64_t chooser = draw(key, DRAW_OWN) < planting->scatter->purity ? cluster : key;
    planting->plants = job_grow(job, planting->plants, planting->count, sizeof(struct plant));
    planting->plants[planting->count++] =
        planting_plant(planting, x, y, key,
                       taxa_choose(table, taxa_all(table), hash_index(chooser, DRAW_SPECIES)));
}

static int64_t gap_to(int64_t position, int64_t low, int64_t high) {
    return integer_maximum(integer_maximum(low - position, position - high), 0);
}

/* A cluster has from half to one and a half times the mean. Offsets are Box and Muller's. */
static void add_cluster(struct job *job, struct planting *planting, const struct lattice *cells,
                        int64_t x, int64_t y, uint64_t cluster) {
    const struct poisson_box box = planting->box;
    const double deviation = planting->scatter->spread * FEATURE_PARTS;
    const int64_t gap =
        integer_maximum(gap_to(x, box.west, box.east), gap_to(y, box.north, box.south));
    const uint64_t count = (uint64_t)(cells->mean_count * (0.5 + draw(cluster, DRAW_COUNT)) +
                                      draw(cluster, DRAW_REMAINDER));
    for (uint64_t i = 0; gap <= cells->reach && i < count; i++) {
        const uint64_t key = hash_index(~cluster, i);
        const double tail = 1 - (1 - LEAST_TAIL) * draw(key, DRAW_DISTANCE);
        const double distance = deviation * sqrt(fabs(2 * maths_log(tail)));
        if (distance + 1 < (double)gap)
            continue;
        const double bearing = 2 * MATHS_PI * draw(key, DRAW_BEARING);
        add_point(job, planting, x + (int64_t)floor(distance * maths_cos(bearing) + 0.5),
                  y + (int64_t)floor(distance * maths_sin(bearing) + 0.5), key, cluster);
    }
}

void planting_add_clusters(struct job *job, struct planting *planting) {
    const struct lattice cells = lattice_around(planting->scatter, planting->box);
    const uint64_t key = hash_purpose(planting->seed, "clusters");
    job_spend(job, planting_cluster_work(planting->scatter, planting->box));
    for (int64_t row = cells.north; row <= cells.south; row++)
        for (int64_t column = cells.west; column <= cells.east; column++) {
            job_spend(job, 0);
            const uint64_t cluster = hash_position(key, column, row);
            const int64_t east = (int64_t)((double)cells.side * draw(cluster, DRAW_EAST));
            const int64_t south = (int64_t)((double)cells.side * draw(cluster, DRAW_SOUTH));
            add_cluster(job, planting, &cells, column * cells.side + east, row * cells.side + south,
                        cluster);
        }
}
