/* The curves of a network's reaches: how they join, and how far they may sway without meeting. */
#pragma once

#include "generators/continent/lakes.h"
#include "generators/continent/reach.h"

/* Reaches that have their ends and their widths. */
struct river_draft {
    const struct drainage *drainage;
    const struct hydrology *hydrology;
    const float *shore; /* the outline's */
    struct reach *reaches;
    const uint32_t *order; /* the nodes at which they start, each after the one downstream */
    size_t count;
    const uint32_t *reach_at; /* a plane: 1 more than the index of the reach that starts there */
    const uint32_t *feeders;  /* a plane: the node whose reach brings the most water, or 0 */
};

static inline struct reach *draft_reach(const struct river_draft *draft, uint32_t node) {
    return draft->reach_at[node] ? &draft->reaches[draft->reach_at[node] - 1] : NULL;
}

void meanders_shape(struct job *job, const struct river_draft *draft);
