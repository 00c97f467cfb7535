/* The plants of a box, by any of the methods. Each depends on its place alone. */
#pragma once

#include "generators/nature/scatter/habitat.h"

struct planting {
    const struct scatter_parameters *scatter;
    const struct community *community;
    uint64_t seed;
    struct poisson_box box;
    struct habitat habitat; /* which reaches group_radius beyond the box */
    struct plant *plants;
    const char **groups; /* with linked groups: for each plant, the id of its group's tree */
    size_t count;
};

/* What a plant's key decides, through hash_index. */
enum { DRAW_KEPT, DRAW_SPECIES, DRAW_SIZE, DRAW_ANGLE, DRAW_OWN };

struct planting planting_create(struct job *job, const struct scatter_parameters *scatter,
                                uint64_t seed, struct poisson_box box);

/* No more than planting_create spends. */
uint64_t planting_least_work(const struct scatter_parameters *scatter, struct poisson_box box);

/* For the methods. */

/* In FEATURE_PARTS, and a little longer: two points that far apart are more than `units` apart
 * however a client rounds. */
int64_t planting_length(double units);

/* Whether the habitat there keeps what has this key. */
bool planting_keeps(struct job *job, const struct planting *planting, int64_t x, int64_t y,
                    uint64_t key);

struct plant planting_plant(const struct planting *planting, int64_t x, int64_t y, uint64_t key,
                            size_t entry);

void planting_add_groups(struct job *job, struct planting *planting);
void planting_add_clusters(struct job *job, struct planting *planting);
uint64_t planting_cluster_work(const struct scatter_parameters *scatter, struct poisson_box box);
