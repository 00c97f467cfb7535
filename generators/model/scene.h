/* A scene: the named layers that a generator made for one order. It lives in the job's arena. */
#pragma once

#include "generators/model/generator.h"
#include "generators/model/palette.h"

struct order {
    const struct generator *generator;
    const void *parameters; /* its parameter struct */
    uint64_t seed;
    struct window window; /* of a finite generator: its `width` and `height` from the origin */
    layer_set layers;
    bool wants_stats;
    const struct palette *palette; /* or NULL */
    size_t level_margin;           /* that scene_add_layer adds to a volume, both below and above */
};

struct scene {
    struct order order;
    struct layer
        *layers;        /* one for each of the generator's; more than were ordered may have data */
    struct value stats; /* an object of numbers */
};

/* The order's layers with their bounds and legends, but no data. */
struct scene scene_describe(struct job *job, const struct order *order);

/* The generator is not asked for a layer past its max_step, which stays empty. */
struct scene scene_generate(struct job *job, const struct order *order);

/* The first of the order's layers that suits, or NULL. */
const struct layer *scene_first(const struct scene *scene, bool (*suits)(const struct layer *));

/* For what shows a scene on a plane: volumes are seen from above, and graphs get features. */
struct scene scene_prepare_drawing(struct job *job, const struct scene *scene);

/* The order's window, with the size that a finite generator has chosen for its rasters. */
struct window scene_window(const struct scene *scene);

/* For generators. */

static inline bool scene_wants(const struct scene *scene, size_t layer) {
    return scene->order.layers & BIT(layer);
}

/* Allocates a layer of the window's size. */
const struct layer *scene_add_layer(struct job *job, struct scene *scene, size_t layer);

enum { SCENE_MOST_STATS = 32, SCENE_LONGEST_STAT_NAME = 31 };

void scene_add_stat(struct job *job, struct scene *scene, const char *name, double number);

/* `lowest`, `highest`, `mean`, and as `land` the share that is not below 0. */
void scene_add_height_stats(struct job *job, struct scene *scene, const struct layer *field);
