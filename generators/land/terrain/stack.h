/* A stack of layers, each of which makes a map of biomes from the one before, as Minecraft's did
 * until version 1.18. The first map is one draw by weight for each node.
 *
 * Every zoom halves the nodes' spacing, and the last map is a chart of level 0. A chart of a higher
 * level is the map as it stood at that spacing, but with the biomes that later layers draw there.
 */
#pragma once

#include "generators/land/terrain/chart.h"

enum { TERRAIN_MOST_LAYERS = 48 };

struct terrain_stack;

extern const struct parameter terrain_layer_item;

/* A parameter's `read`: takes a list of the layers' names. */
const void *terrain_stack_read(struct job *job, struct value *names, struct place place);

/* Fills the chart's nodes. */
void terrain_stack_run(struct job *job, const struct terrain_stack *stack,
                       const struct terrain_biomes *biomes, uint64_t key,
                       const struct terrain_chart *chart);
