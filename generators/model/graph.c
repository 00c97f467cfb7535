#include "generators/model/graph.h"

#include "generators/base/text.h"

enum { FEATURE_WORK = 100 };

static struct feature feature_through(struct job *job, const char *id,
                                      const struct vertex *vertices, size_t count) {
    job_spend(job, FEATURE_WORK);
    const struct path path = {job_copy(job, vertices, count * sizeof *vertices), count};
    return (struct feature){id,
                            count == 1 ? GEOMETRY_POINT : GEOMETRY_LINE,
                            .paths = job_copy(job, &path, sizeof path),
                            .path_count = 1,
                            .anchor = vertices[0],
                            .properties = VALUE_EMPTY_OBJECT};
}

struct feature_list graph_features(struct job *job, const struct graph *graph) {
    if (!graph->laid_out)
        return (struct feature_list){0};
    struct feature_list list = {.count = graph->edge_count + graph->node_count};
    list.items = JOB_ARRAY(job, struct feature, list.count);
    for (size_t i = 0; i < graph->edge_count; i++) {
        const struct vertex ends[] = {graph->nodes[graph->edges[i].from].place,
                                      graph->nodes[graph->edges[i].to].place};
        list.items[i] = feature_through(job, text_format(job, "edge:%zu", i), ends, 2);
    }
    for (size_t i = 0; i < graph->node_count; i++)
        list.items[graph->edge_count + i] =
            feature_through(job, text_format(job, "node:%zu", i), &graph->nodes[i].place, 1);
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
