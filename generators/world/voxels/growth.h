/* Plants and boulders as blocks. */
#pragma once

#include "generators/model/plant.h"
#include "generators/world/voxels/columns.h"

/* How many columns from its foot a plant of that radius may reach. */
static inline int64_t growth_reach(int32_t radius) {
    return (radius + FEATURE_PARTS / 2) / FEATURE_PARTS;
}

/* Stands the plant on the column that holds its foot, and keeps caves from opening under it. The
 * elevations are those of a window that holds the foot. */
void growth_root(struct plant *plant, const struct columns *columns, const float *elevations,
                 const struct window *around);

/* Gives the sink those of the plant's blocks that are above the columns' ground and water. */
void growth_build(struct job *job, const struct plant *plant, const struct columns *columns,
                  struct sink sink);
