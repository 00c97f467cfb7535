/* Drainage: where the water of each node of a region's land goes.
 *
 * Method: Priority-Flood (Barnes, Lehman and Mulla 2014) from the coast, on a bucket queue. A node
 * drains to one that the flood reached before it, so all water finds the sea and there is no cycle.
 * No two links cross. */
#pragma once

#include "generators/algo/patch.h"

enum node_kind {
    NODE_FOREIGN, /* the patch's rim, or another region's land: no water goes there */
    NODE_SEA,
    NODE_LAND,
    NODE_LAKE,
    NODE_DROWNED, /* a valley that the sea has entered */
};

enum { DRAINAGE_DIRECTIONS = 8 };

/* Planes over one patch. */
struct drainage {
    struct patch patch;
    uint64_t key;
    uint8_t *kinds;
    float *heights; /* 0 at sea, and not negative on land */

    /* What drainage_route finds. */
    uint32_t *order; /* the land, each node after its receiver */
    size_t count;
    uint32_t *receivers;
    uint8_t *hollow; /* whether the node lies below the rim over which it drains */
};

/* The kinds and the heights are left to be filled. */
struct drainage drainage_create(struct job *job, struct patch patch, uint64_t key);

void drainage_route(struct job *job, struct drainage *drainage);

/* Adds to each node's amount those of all that drain through it. */
void drainage_accumulate(const struct drainage *drainage, float *amounts);

/* The square metres that drain through each node. */
void drainage_find_areas(const struct drainage *drainage, float *areas);

/* Clockwise from the east; the odd ones are diagonal. */
static inline uint32_t drainage_neighbour(const struct drainage *drainage, uint32_t node,
                                          size_t direction) {
    static const int8_t east[] = {1, 1, 0, -1, -1, -1, 0, 1}, south[] = {0, 1, 1, 1, 0, -1, -1, -1};
    return (uint32_t)((int64_t)node + east[direction] +
                      south[direction] * (int64_t)drainage->patch.width);
}

/* To the node's receiver, in metres. */
static inline float drainage_link_length(const struct drainage *drainage, uint32_t node) {
    const uint32_t receiver = drainage->receivers[node];
    const uint32_t apart = node > receiver ? node - receiver : receiver - node;
    const bool straight = apart == 1 || apart == drainage->patch.width;
    return (float)patch_spacing(drainage->patch) * (straight ? 1 : 1.41421356F);
}

static inline bool node_is_sea(uint8_t kind) {
    return kind == NODE_SEA || kind == NODE_DROWNED;
}

/* Gives the label to the seed and to all nodes joined to it, sideways or by a corner, that have the
 * seed's present label. Lists them in `members`, and returns their count. None is on the rim. */
size_t drainage_spread(const struct drainage *drainage, uint8_t *labels, uint32_t seed,
                       uint8_t label, uint32_t *members);
