/* From a chart's nodes to the samples between them: which biome each is in, and any number that
 * biomes have, blended across their borders. */
#pragma once

#include "generators/land/terrain/chart.h"
#include "generators/land/terrain/parameters.h"

struct terrain_blend;
struct terrain_channel;

/* For the window's samples, or with a scale above 1 for the pixels of its picture. */
struct terrain_blend *terrain_blend_create(struct job *job,
                                           const struct terrain_parameters *terrain, uint64_t seed,
                                           const struct window *window, size_t scale);

/* Each sample takes the biome that has most of the bilinear weight of the four nodes around it. */
void terrain_blend_biomes(const struct terrain_blend *blend, size_t row,
                          terrain_biome_index *biomes);

/* The same borders for a picture, softened over about a pixel. `colors` has one for each biome. */
void terrain_blend_colors(const struct terrain_blend *blend, size_t row, const uint32_t *colors,
                          uint32_t *pixels);

/* `values` has a number for each biome. They are blurred as far as the parameter `blend` says, and
 * joined by a cubic B-spline. */
struct terrain_channel *terrain_blend_channel(struct job *job, const struct terrain_blend *blend,
                                              const float *values);

/* It lasts until the next call. */
const float *terrain_channel_row(struct job *job, const struct terrain_channel *channel,
                                 size_t row);
