/* Pressure: what levels a liquid quickly, and lifts it up the far side of a bend. */
#pragma once

#include "generators/nature/sand/box.h"

/* Moves cells from the top of each body of the liquid to lower openings beside it. What is spent is
 * no part of a body. */
void pressure_level(struct job *job, struct box *box, enum rank liquid);
