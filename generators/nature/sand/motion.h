/* Moves of one cell. Each is a swap, so none makes or loses matter, and each cell that is not yet
 * spent makes at most one. */
#pragma once

#include "generators/nature/sand/box.h"

/* Sand and liquids fall and slide, and liquids wander sideways. */
void motion_fall(struct job *job, struct box *box);

/* Smoke and flames rise and spread. */
void motion_rise(struct job *job, struct box *box);
