/* Tunnels: one endless network of winding passages, of which any part can be drawn alone.
 *
 * Every cell of it can be reached from every other in four directions. */
#pragma once

#include "generators/algo/bit_grid.h"

enum { TUNNELS_MOST_PASSAGE = 8 };

struct tunnels {
    uint64_t key;
    int64_t spacing; /* between junctions, in cells */
    int64_t passage; /* the least width */
    double chambers; /* the share of junctions that have one */
};

/* Cells that are nearer than this to the edge of the grid may be left out. */
size_t tunnels_margin(const struct tunnels *tunnels);

/* Sets the network's cells in one grid, and a disc for each chamber in another of the same size.
 * Their first cells lie at (x, y). */
void tunnels_draw(struct job *job, const struct tunnels *tunnels, const struct bit_grid *grid,
                  const struct bit_grid *chambers, int64_t x, int64_t y);
