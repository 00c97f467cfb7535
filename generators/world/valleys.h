#pragma once

#include "generators/world/ground.h"

/* Cuts and fills one level of the ground, within a few nodes of each river and lake, until the
 * water lies in it. The coarser levels have done the same farther out. The patch is whole vectors
 * wide. */
void valleys_carve(struct job *job, const struct ground *ground);
