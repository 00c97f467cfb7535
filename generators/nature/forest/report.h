/* A grown stand as layers and stats. */
#pragma once

#include "generators/model/scene.h"
#include "generators/nature/forest/stand.h"

void report_trees(struct job *job, const struct forest_parameters *forest,
                  const struct stand *stand, struct layer *layer);
void report_history(struct job *job, const struct forest_parameters *forest,
                    const struct stand *stand, struct layer *layer);

/* Into a field that has its data. */
void report_canopy(struct job *job, const struct forest_parameters *forest,
                   const struct stand *stand, const struct layer *layer);

void report_stats(struct job *job, const struct stand *stand, struct scene *scene);
