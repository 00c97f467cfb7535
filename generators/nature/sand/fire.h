/* Burning: the one thing that changes what the box holds. It never touches sand, water or stone. */
#pragma once

#include "generators/nature/sand/box.h"

/* Fire that clings to its fuel is left spent. */
void fire_burn(struct job *job, struct box *box);
