/* Where waters meet they must stand at one height. Each reach is therefore level for as long as it
 * touches another, a lake or the sea, and does all its falling in between. */
#pragma once

#include "generators/continent/meanders.h"

/* The reaches have their curves. */
void confluences_level(struct job *job, const struct river_draft *draft);
