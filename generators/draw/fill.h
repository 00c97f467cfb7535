/* Anti-aliased fills, by the even-odd rule. */
#pragma once

#include "generators/draw/coverage.h"

/* Covers a polygon. Shares add up, so that two which share an edge leave no seam. */
void fill_cover(struct job *job, const struct coverage *coverage, const struct feature *polygon);
