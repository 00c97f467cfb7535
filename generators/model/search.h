/* Searches: what find.json asks of an endless generator. */
#pragma once

#include "generators/model/feature.h"
#include "generators/model/layer.h"

enum { SEARCH_MOST_RESULTS = 100 };

struct search {
    const void *parameters; /* the generator's parameter struct */
    uint64_t seed;
    int64_t x, y;
    size_t limit;
    const struct legend_entry *entry; /* for a kind that is `by_legend` */
};

/* One `kind` of thing to find. */
struct search_definition {
    const char *name;
    const char *description;
    /* Adds the nearest that a bounded search meets, in any order. It may add more than the limit.
     */
    void (*find)(struct job *job, const struct search *search, struct feature_list *found);
    /* It is asked for as `name:ENTRY`, where `name` is also a tilemap layer with that entry. */
    bool by_legend;
};

/* What the definition finds, nearest first by feature_distance and then by id, up to the limit. */
struct feature_list search_run(struct job *job, const struct search_definition *definition,
                               const struct search *search);
