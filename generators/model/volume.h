/* Volumes: tilemaps with levels, bottom first. The id 0 is empty space. */
#pragma once

#include "generators/model/layer.h"

enum { VOLUME_EMPTY = 0 };

/* `bottom` is the height of the lowest level's floor. */
void volume_describe(struct layer *layer, struct legend legend, int64_t bottom, size_t depth);

static inline bool layer_is_volume(const struct layer *layer) {
    return layer->depth > 0;
}

/* One level, as a flat tilemap that shares the volume's data. */
struct layer volume_level(const struct layer *volume, size_t level);

/* A flat tilemap of the highest cell in each column that is not empty. Any other layer is itself.
 */
struct layer volume_from_above(struct job *job, const struct layer *layer);
