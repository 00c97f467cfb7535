/* The rock of the endless caves, for whoever needs a piece of it.
 *
 * Method: that of Johnson, Yannakakis and Togelius (2010). Rock is scattered by position, and a
 * few steps of a majority rule gather it into walls. To join the floor, an endless network of
 * tunnels is held open through every step, so that the walls grow around it. Floor that no short
 * walk from a tunnel reaches is then filled in. Each pass reads a bounded distance, so a window is
 * worked with a halo and cropped, and there are no blocks whose borders could show. */
#pragma once

#include "generators/model/window.h"

/* The table in caves.c has their meanings, defaults and bounds. */
struct caves_parameters {
    double fill;
    const char *rule;
    int64_t iterations;
    bool connected;
    int64_t spacing, passage;
    double chambers;
};

/* Writes a byte for each cell of a window of step 1, row by row: 0 for floor and 1 for rock. The
 * ways that join its floor may lead outside the window. */
void rock_fill(struct job *job, const struct caves_parameters *caves, uint64_t seed,
               struct window window, uint8_t *cells);
