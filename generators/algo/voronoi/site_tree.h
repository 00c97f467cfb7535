/* A spatial index of sites, for any metric: a binary tree of tight boxes. Of sites that coincide,
 * it holds only the first. */
#pragma once

#include "generators/algo/voronoi/metric.h"
#include "generators/algo/voronoi/voronoi.h"

struct site_tree {
    struct sites sites;
    struct metric metric;
    const struct site_node *nodes;
};

/* There is at least one site. They are not copied. */
struct site_tree site_tree_create(struct job *job, struct sites sites, struct metric metric);

/* The two sites of least cost; of equals, those of lowest index. With only one site, the second is
 * the first again at an infinite cost. */
struct nearest {
    uint32_t site, second;
    double cost, second_cost;
};

struct nearest site_tree_nearest(struct job *job, const struct site_tree *tree, double x, double y);

struct site_area {
    double west, north, east, south;
};

/* Writes the sites whose cost from the nearest point of the area is at most `cost`, by rising
 * index. Returns how many there are, or 0 if there are more than `room`. */
size_t site_tree_gather(struct job *job, const struct site_tree *tree, struct site_area area,
                        double cost, uint32_t *found, size_t room);
