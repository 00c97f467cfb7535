#include "generators/model/graph.h"

#include "generators/base/integers.h"
#include "generators/base/text.h"

enum { FEATURE_WORK = 100 };

static struct feature feature_through(struct job *job, const char *id,
                                      const struct vertex *vertices, size_t count,
                                      struct value properties) {
    job_spend(job, FEATURE_WORK);
    const struct path path = {job_copy(job, vertices, count * sizeof *vertices), count};
    return (struct feature){id,
                            count == 1 ? GEOMETRY_POINT : GEOMETRY_LINE,
                            .paths = job_copy(job, &path, sizeof path),
                            .path_count = 1,
                            .anchor = vertices[0],
                            .properties = properties};
}

static struct feature edge_feature(struct job *job, const struct graph *graph, size_t index) {
    const struct graph_edge *edge = &graph->edges[index];
    const struct vertex ends[] = {graph->nodes[edge->from].place, graph->nodes[edge->to].place};
    return feature_through(job, text_format(job, "edge:%zu", index), ends, COUNT_OF(ends),
                           VALUE_OF_MEMBERS(job, {"from", VALUE_OF_INTEGER(edge->from)},
                                            {"to", VALUE_OF_INTEGER(edge->to)},
                                            {"label", VALUE_OF_TEXT(edge->label)}));
}

static struct feature node_feature(struct job *job, const struct graph *graph, size_t index) {
    const struct graph_node *node = &graph->nodes[index];
    return feature_through(job, text_format(job, "node:%zu", index), &node->place, 1,
                           VALUE_OF_MEMBERS(job, {"label", VALUE_OF_TEXT(node->label)}));
}

struct feature_list graph_features(struct job *job, const struct graph *graph) {
    if (!graph->laid_out)
        return (struct feature_list){0};
    struct feature_list list = {.count = graph->edge_count + graph->node_count};
    list.items = JOB_ARRAY(job, struct feature, list.count);
    for (size_t i = 0; i < graph->edge_count; i++)
        list.items[i] = edge_feature(job, graph, i);
    for (size_t i = 0; i < graph->node_count; i++)
        list.items[graph->edge_count + i] = node_feature(job, graph, i);
    return list;
}

void graph_digest(const struct graph *graph, struct digester *digester) {
    digester_add_integer(digester, (int64_t)graph->node_count);
    for (size_t i = 0; i < graph->node_count; i++) {
        digester_add_text(digester, graph->nodes[i].label);
        digester_add_integer(digester, graph->nodes[i].place.x);
        digester_add_integer(digester, graph->nodes[i].place.y);
    }
    for (size_t i = 0; i < graph->edge_count; i++) {
        digester_add_integer(digester, graph->edges[i].from);
        digester_add_integer(digester, graph->edges[i].to);
        digester_add_text(digester, graph->edges[i].label);
    }
}
