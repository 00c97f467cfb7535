/* What find.json finds in the world. Every point is checked at step 1. */
#pragma once

#include "generators/world/hunt.h"

void find_spawn(struct job *job, const struct search *search, struct feature_list *found);
void find_peak(struct job *job, const struct search *search, struct feature_list *found);
void find_river(struct job *job, const struct search *search, struct feature_list *found);
void find_lake(struct job *job, const struct search *search, struct feature_list *found);
void find_biome(struct job *job, const struct search *search, struct feature_list *found);

/* Either of those two, within the bounds of a hunt that has begun. */
void find_fresh_water(struct hunt *hunt, bool lakes);
