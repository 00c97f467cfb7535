/* Sites are sorted along Morton's Z curve, and each node parts its run at the highest bit that
 * differs. The tree is thus built in linear time, and is no deeper than a code has bits. */
#include "generators/algo/voronoi/site_tree.h"

#include "generators/base/integers.h"
#include "generators/base/sort.h"

enum { BUILD_WORK = 60, VISIT_WORK = 4 };

struct site_node {
    struct voronoi_box box;
    uint32_t lowest; /* index of its sites */
    uint32_t second; /* child; the first follows the node. 0 for a leaf, which has one site */
};

static uint64_t spread_bits(int32_t coordinate) {
    uint64_t bits = (uint32_t)(coordinate + VORONOI_REACH + 1);
    bits = (bits | bits << 16) & UINT64_C(0x0000ffff0000ffff);
    bits = (bits | bits << 8) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

static struct voronoi_box box_around(struct voronoi_box a, struct voronoi_box b) {
    return (struct voronoi_box){
        a.west < b.west ? a.west : b.west, a.north < b.north ? a.north : b.north,
        a.east > b.east ? a.east : b.east, a.south > b.south ? a.south : b.south};
}

/* Writes the node of a run at `index`, and returns the first index after its descendants. */
static uint32_t build(struct site_node *nodes, uint32_t index, const struct site *sites,
                      const struct keyed *run, size_t count) {
    const uint64_t differing = run[0].key ^ run[count - 1].key;
    if (!differing) {
        const struct site site = sites[run[0].index];
        nodes[index] = (struct site_node){{site.x, site.y, site.x, site.y}, run[0].index, 0};
        return index + 1;
    }
    const uint64_t bit = UINT64_C(1) << (63 - __builtin_clzll(differing));
    size_t split = 1;
    while (!(run[split].key & bit))
        split++;
    const uint32_t second = build(nodes, index + 1, sites, run, split);
    const uint32_t end = build(nodes, second, sites, run + split, count - split);
    const struct site_node a = nodes[index + 1], b = nodes[second];
    nodes[index] = (struct site_node){box_around(a.box, b.box),
                                      a.lowest < b.lowest ? a.lowest : b.lowest, second};
    return end;
}

struct site_tree site_tree_create(struct job *job, struct sites sites, struct metric metric) {
    job_spend(job, BUILD_WORK * sites.count);
    struct site_node *nodes = JOB_ARRAY(job, struct site_node, 2 * sites.count);
    const struct job_mark mark = job_mark(job);
    struct keyed *codes = JOB_ARRAY(job, struct keyed, sites.count);
    for (uint32_t i = 0; i < sites.count; i++)
        codes[i] =
            (struct keyed){spread_bits(sites.items[i].x) | spread_bits(sites.items[i].y) << 1, i};
    sort_by_key(job, codes, sites.count);
    build(nodes, 0, sites.items, codes, sites.count);
    job_rewind(job, mark);
    return (struct site_tree){sites, metric, nodes};
}

struct descent {
    const struct site_tree *tree;
    struct site_area area;
    uint64_t visits;
};

static double gap_between(double low, double high, double other_low, double other_high) {
    const double before = other_low - high, after = low - other_high;
    const double gap = before > after ? before : after;
    return gap > 0 ? gap : 0;
}

/* No site of the node costs less, from anywhere in the area. */
static inline double least_cost(struct descent *descent, const struct site_node *node) {
    const struct site_area *area = &descent->area;
    descent->visits++;
    return metric_cost(descent->tree->metric,
                       gap_between(area->west, area->east, node->box.west, node->box.east),
                       gap_between(area->north, area->south, node->box.north, node->box.south));
}

static void spend_visits(struct job *job, const struct descent *descent) {
    job_spend(job, descent->visits * (VISIT_WORK + 2 * metric_work(descent->tree->metric)));
}

static bool beats(double cost, uint32_t site, double other_cost, uint32_t other_site) {
    return cost < other_cost || (cost == other_cost && site < other_site);
}

static void seek(struct descent *descent, const struct site_node *node, double cost,
                 struct nearest *best) {
    if (!beats(cost, node->lowest, best->second_cost, best->second))
        return;
    if (!node->second) {
        *best = beats(cost, node->lowest, best->cost, best->site)
                    ? (struct nearest){node->lowest, best->site, cost, best->cost}
                    : (struct nearest){best->site, node->lowest, best->cost, cost};
        return;
    }
    const struct site_node *children[] = {node + 1, &descent->tree->nodes[node->second]};
    const double costs[] = {least_cost(descent, children[0]), least_cost(descent, children[1])};
    const bool first = beats(costs[1], children[1]->lowest, costs[0], children[0]->lowest);
    seek(descent, children[first], costs[first], best);
    seek(descent, children[!first], costs[!first], best);
}

struct nearest site_tree_nearest(struct job *job, const struct site_tree *tree, double x,
                                 double y) {
    struct descent descent = {tree, {x, y, x, y}, 0};
    struct nearest best = {0, 0, INFINITY, INFINITY};
    seek(&descent, tree->nodes, least_cost(&descent, tree->nodes), &best);
    spend_visits(job, &descent);
    return best;
}

struct harvest {
    double cost;
    uint32_t *found;
    size_t count, room;
};

/* False once there is no room. */
static bool gather(struct descent *descent, const struct site_node *node, struct harvest *harvest) {
    if (least_cost(descent, node) > harvest->cost)
        return true;
    if (node->second)
        return gather(descent, node + 1, harvest) &&
               gather(descent, &descent->tree->nodes[node->second], harvest);
    if (harvest->count == harvest->room)
        return false;
    size_t slot = harvest->count++;
    for (; slot > 0 && harvest->found[slot - 1] > node->lowest; slot--)
        harvest->found[slot] = harvest->found[slot - 1];
    harvest->found[slot] = node->lowest;
    return true;
}

size_t site_tree_gather(struct job *job, const struct site_tree *tree, struct site_area area,
                        double cost, uint32_t *found, size_t room) {
    struct descent descent = {tree, area, 0};
    struct harvest harvest = {.cost = cost, .room = room};
    harvest.found = found;
    const bool fits = gather(&descent, tree->nodes, &harvest);
    spend_visits(job, &descent);
    return fits ? harvest.count : 0;
}
