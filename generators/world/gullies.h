/* Gullies: erosion at one level of the ground, by a few rounds of rain.
 *
 * Method: in each round every node passes its water to its lower neighbours, nearly all to the
 * steepest, and is then worn by the stream power law against an even uplift. Ridges sharpen, and
 * valleys deepen and branch. Water gets only one node farther each round, so a node depends on a
 * small neighbourhood, and the longer streams are those that coarser levels have already cut. */
#pragma once

#include "generators/world/ground.h"

/* The nodes on which it rains, for a patch. With one more all round, their parent is what is read.
 */
struct patch gullies_reach(struct patch patch);

/* Gives the ground its height and relief from its parent's, and wets its hollows. */
void gullies_cut(struct job *job, const struct geography *geography, const struct ground *parent,
                 struct ground *ground);
