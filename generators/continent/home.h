#pragma once

#include "generators/continent/geography.h"

/* The geography, moved so that its origin lies in mild, hilly country well within a land mass.
 * Only the seed and the size of continents choose the place, so the other settings reshape the land
 * around the origin and do not swap it for another. */
struct geography home_settle(struct job *job, const struct geography_settings *settings,
                             uint64_t seed);
