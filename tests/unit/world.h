/* What the tests of the world share. They look only at what is served. */
#pragma once

#include "tests/runner/ask.h"

#include <inttypes.h>

enum { OCEAN, LAKE, RIVER };

struct spot {
    int64_t x, y;
};

/* A case of a sweep: a seed, now and then with a preset, and dry land near the origin or a limit.
 */
struct setting {
    const char *query;
    struct spot land;
};

struct setting world_setting(int index);

/* A square with the spot at its middle. */
struct window window_around(struct spot spot, size_t side, int64_t step);

const char *window_query(struct window window);

/* A parameter of JSON, as part of a query. */
const char *world_table(const char *name, const char *table);

const float *world_field(const char *query, const char *layer, struct window window);
const uint32_t *world_biomes(const char *query, struct window window);
json_t *world_features(const char *query, const char *layer, struct window window);
json_t *world_find(const char *query, const char *kind, struct spot from, int limit);

struct spot anchor_of(json_t *feature);

/* One of x, y and z of a line's vertex. */
double coordinate(json_t *vertices, size_t vertex, size_t axis);

/* An object of the features by their ids. */
json_t *by_id(json_t *features);

/* Numbers the patches of samples that are not `apart` and that share sides, from 1; gives their
 * count. */
int label_patches(const bool *apart, size_t side, int *labels);
