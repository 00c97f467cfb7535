/* Caves: an endless network of winding tunnels and caverns, under the columns' roofs. */
#pragma once

#include "generators/world/voxels/columns.h"

struct tunnels {
    uint64_t key;
    double density; /* from 0 to 2 */
};

/* Gives the sink all the air between the two levels, and some beyond them. Runs may overlap, and
 * may be empty. */
void tunnels_dig(struct job *job, struct tunnels tunnels, const struct columns *columns,
                 int32_t bottom, int32_t top, struct sink sink);

/* The same for only the tunnels that may open to the sky, where they are near it. */
void tunnels_dig_mouths(struct job *job, struct tunnels tunnels, const struct columns *columns,
                        struct sink sink);
