/* Flora: how likely each species is at a site. Single plants and the map's far cover both follow
 * from it.
 *
 * A site is one of the Poisson-disk points, of which a hectare has about FLORA_SITES. A species'
 * chance there is its density in the biome, thinned towards its own limits, and for a tree towards
 * more open biomes. Noise then gathers the trees into groves, which keeps their mean. */
#pragma once

#include "generators/world/samples.h"

enum { FLORA_SPACING = 5, FLORA_SITES = 216 }; /* the first in metres */

/* A plant has from this share of its species' size to all of it. */
#define FLORA_SMALLEST 0.6F

/* The two tables, joined. */
struct flora {
    const struct biome_table *biomes;
    const struct species_table *species;
    const float *chances;    /* for each biome, a row with one for each species */
    const float *wooded;     /* for each biome, the sum of its trees' */
    const uint64_t *natives; /* for each biome, a bit for each species that has a chance */
};

struct flora flora_create(struct job *job, const struct world *world);

/* The chances at a run of sites. */
struct flora_run {
    uint64_t present; /* a bit for each species whose row is filled; the rest have no chance */
    float trees[BIOMES_RUN], others[BIOMES_RUN]; /* the sums, which together are at most 1 */
    float chances[SPECIES_MOST_ROWS][BIOMES_RUN];
};

void flora_weigh(struct job *job, const struct flora *flora,
                 const struct scattered_samples *samples, size_t count, struct flora_run *run);
