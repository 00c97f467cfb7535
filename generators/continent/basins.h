/* Where water stands. Erosion alone leaves no hollow, so some are made afterwards. */
#pragma once

#include "generators/continent/drainage.h"
#include "generators/continent/outline.h"

/* Lets the sea into the valleys of high coasts. The drainage is routed, and must be again. */
void basins_drown_valleys(struct job *job, const struct geography *geography,
                          const struct outline *outline, struct drainage *drainage);

/* Lowers the ground in scattered bowls, which dam the valleys that cross them. */
void basins_sink(struct job *job, const struct geography *geography, const struct outline *outline,
                 struct drainage *drainage);
