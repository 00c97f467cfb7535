#pragma once

#include "generators/model/search.h"

/* The world's spawns, each moved to the nearest column with room to stand on its bare ground. */
void spawn_find(struct job *job, const struct search *search, struct feature_list *found);
