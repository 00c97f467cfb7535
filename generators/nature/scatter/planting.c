#include "generators/nature/scatter/planting.h"

#include "generators/base/hash.h"

int64_t planting_length(double units) {
    return feature_parts(units) + 1;
}

bool planting_keeps(struct job *job, const struct planting *planting, int64_t x, int64_t y,
                    uint64_t key) {
    job_spend(job, planting->habitat.work + planting->community->table.legend.count);
    return hash_fraction(hash_index(key, DRAW_KEPT)) < habitat_share(job, &planting->habitat, x, y);
}

struct plant planting_plant(const struct planting *planting, int64_t x, int64_t y, uint64_t key,
                            size_t entry) {
    const double deviation = 2 * hash_fraction(hash_index(key, DRAW_SIZE)) - 1;
    struct plant plant = taxa_plant(&planting->community->table, entry,
                                    1 + planting->scatter->variation * deviation);
    plant.x = x;
    plant.y = y;
    plant.key = key;
    return plant;
}

static void add_spaced(struct job *job, struct planting *planting) {
    const struct taxa *table = &planting->community->table;
    const taxon_set all = taxa_all(table);
    const struct poisson_points points =
        poisson_scatter(job, hash_purpose(planting->seed, "points"),
                        planting_length(planting->scatter->radius), planting->box);
    planting->plants = JOB_ARRAY(job, struct plant, points.count);
    for (size_t i = 0; i < points.count; i++) {
        const struct poisson_point point = points.items[i];
        if (planting_keeps(job, planting, point.x, point.y, point.key))
            planting->plants[planting->count++] =
                planting_plant(planting, point.x, point.y, point.key,
                               taxa_choose(table, all, hash_index(point.key, DRAW_SPECIES)));
    }
}

struct planting planting_create(struct job *job, const struct scatter_parameters *scatter,
                                uint64_t seed, struct poisson_box box) {
    const struct poisson_box known = poisson_box_grow(box, planting_length(scatter->group_radius));
    struct planting planting = {.scatter = scatter,
                                .community = scatter->species.parsed,
                                .seed = seed,
                                .box = box,
                                .habitat = habitat_create(job, scatter, seed, known)};
    if (scatter->method == SCATTER_CLUSTERS)
        planting_add_clusters(job, &planting);
    else if (scatter->group_radius > 0)
        planting_add_groups(job, &planting);
    else
        add_spaced(job, &planting);
    return planting;
}

uint64_t planting_least_work(const struct scatter_parameters *scatter, struct poisson_box box) {
    return scatter->method == SCATTER_CLUSTERS
               ? planting_cluster_work(scatter, box)
               : poisson_work(planting_length(scatter->radius), box);
}
