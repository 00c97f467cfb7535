/* The world's plants, one by one.
 *
 * Method: Poisson-disk sites, each of which draws a species, or none, by the chances of flora.h.
 * Guarantees: none stands in water or on a cliff, or within FLORA_SPACING of another; and a plant
 * depends on its place alone, since it is judged by the samples of step 1 around it. */
#pragma once

#include "generators/algo/poisson.h"
#include "generators/world/flora.h"
#include "generators/world/samples.h"

enum { PLANTS_MAX_STEP = 2 };

struct plant_list {
    struct plant *items;
    size_t count;
};

/* Those whose feet lie in the box. Each `entry` is an index into world->species, whose `widest` and
 * `tallest` say how far one can reach. `ground` lies between the four elevations around it. */
struct plant_list plants_within(struct job *job, const struct world *world, struct poisson_box box);

extern const struct property_definition plants_properties[];

void plants_add_features(struct job *job, const struct world *world, const struct window *window,
                         struct feature_list *features);

/* The rest is for one who has the ground already. */

struct nursery {
    const struct world *world;
    struct flora flora;
    uint64_t sites, groves, stands; /* keys */
};

struct nursery plants_nursery(struct job *job, const struct world *world);

/* How many samples the ground must have beyond those that feet lie among. */
enum { PLANTS_MARGIN = 3 };

/* `ground` is that of `window`. At a step above 1 these are the same sites judged by coarser
 * ground, which is near enough for a picture. */
struct plant_list plants_grow(struct job *job, const struct nursery *nursery,
                              const struct window *window, const struct ground *ground);
