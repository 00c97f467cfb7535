/* A graph: nodes, whose ids are their indices, and the edges between them. */
#pragma once

#include "generators/model/feature.h"

struct graph_node {
    const char *label;
    struct vertex place; /* from the origin, if the graph is laid out */
};

struct graph_edge {
    uint32_t from, to;
    const char *label;
};

struct graph {
    const struct graph_node *nodes;
    const struct graph_edge *edges;
    size_t node_count, edge_count;
    bool laid_out;
};

/* What draws it: a line for each edge, then a point for each node. None unless it is laid out. */
struct feature_list graph_features(struct job *job, const struct graph *graph);

void graph_digest(const struct graph *graph, struct digester *digester);
