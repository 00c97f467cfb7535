#include "generators/model/search.h"

#include "generators/base/sort.h"

#include <string.h>

enum { VERTEX_WORK = 4 };

struct candidate {
    const struct feature *feature;
    double distance;
};

static bool nearer(const void *a, const void *b) {
    const struct candidate *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance;
    return strcmp(first->feature->id, second->feature->id) < 0;
}

struct feature_list search_run(struct job *job, const struct search_definition *definition,
                               const struct search *search) {
    struct feature_list met = {0}, nearest = {0};
    definition->find(job, search, &met);
    struct candidate *candidates = JOB_ARRAY(job, struct candidate, met.count);
    for (size_t i = 0; i < met.count; i++) {
        const struct feature *feature = &met.items[i];
        job_spend(job, VERTEX_WORK * feature_vertex_count(feature));
        candidates[i] =
            (struct candidate){feature, feature_distance(feature, search->x, search->y)};
    }
    sort_stable(job, candidates, met.count, sizeof *candidates, nearer);
    for (size_t i = 0; i < size_minimum(met.count, search->limit); i++)
        feature_list_add(job, &nearest, *candidates[i].feature);
    return nearest;
}
