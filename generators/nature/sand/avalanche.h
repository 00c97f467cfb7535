/* Avalanches. A grain that slid only one cell a step would let a stream build a spire. */
#pragma once

#include "generators/nature/sand/box.h"

/* Lets each grain that is not spent, and that lies on too steep a slope, run some way down it. */
void avalanche_run(struct job *job, struct box *box);
