#include "generators/model/scene.h"

#include "generators/model/volume.h"

#include <assert.h>
#include <string.h>

struct scene scene_describe(struct job *job, const struct order *order) {
    const struct generator *generator = order->generator;
    struct scene scene = {.order = *order,
                          .layers = JOB_ARRAY(job, struct layer, generator->layer_count),
                          .stats = VALUE_EMPTY_OBJECT};
    for (size_t i = 0; i < generator->layer_count; i++) {
        scene.layers[i] = generator_describe_layer(job, generator, order->parameters, i);
        palette_apply(job, order->palette, &scene.layers[i]);
    }
    return scene;
}

static layer_set vanished_layers(const struct generator *generator, int64_t step) {
    layer_set layers = 0;
    for (size_t i = 0; i < generator->layer_count; i++)
        if (generator->layers[i].max_step > 0 && step > generator->layers[i].max_step)
            layers |= BIT(i);
    return layers;
}

struct scene scene_generate(struct job *job, const struct order *order) {
    const struct generator *generator = order->generator;
    const layer_set vanished = vanished_layers(generator, order->window.step);
    struct scene scene = scene_describe(job, order);
    scene.order.layers &= ~vanished;
    if (scene.order.layers || order->wants_stats)
        generator->generate(job, &scene);
    scene.order.layers = order->layers;
    /* A generator may fill more than it was asked for. */
    for (size_t i = 0; i < generator->layer_count; i++)
        if (vanished & BIT(i))
            scene.layers[i].features = (struct feature_list){0};
    return scene;
}

const struct layer *scene_first(const struct scene *scene, bool (*suits)(const struct layer *)) {
    for (size_t i = 0; i < scene->order.generator->layer_count; i++)
        if (scene_wants(scene, i) && suits(&scene->layers[i]))
            return &scene->layers[i];
    return NULL;
}

struct scene scene_prepare_drawing(struct job *job, const struct scene *scene) {
    const size_t count = scene->order.generator->layer_count;
    struct scene flat = *scene;
    flat.layers = JOB_ARRAY(job, struct layer, count);
    for (size_t i = 0; i < count; i++) {
        flat.layers[i] = volume_from_above(job, &scene->layers[i]);
        if (scene->layers[i].kind == LAYER_GRAPH && scene_wants(scene, i))
            flat.layers[i].features = graph_features(job, &scene->layers[i].graph);
    }
    return flat;
}

struct window scene_window(const struct scene *scene) {
    const struct layer *raster = scene_first(scene, layer_is_raster);
    struct window window = scene->order.window;
    if (raster) {
        window.width = raster->width;
        window.height = raster->height;
    }
    return window;
}

const struct layer *scene_add_layer(struct job *job, struct scene *scene, size_t layer) {
    if (scene->layers[layer].depth > 0) {
        scene->layers[layer].bottom -= (int64_t)scene->order.level_margin;
        scene->layers[layer].depth += 2 * scene->order.level_margin;
    }
    layer_allocate(job, &scene->layers[layer], scene->order.window.width,
                   scene->order.window.height);
    return &scene->layers[layer];
}

void scene_add_stat(struct job *job, struct scene *scene, const char *name, double number) {
    assert(scene->stats.count < SCENE_MOST_STATS && strlen(name) <= SCENE_LONGEST_STAT_NAME);
    value_add(job, &scene->stats, name, VALUE_OF_NUMBER(number));
}

void scene_add_height_stats(struct job *job, struct scene *scene, const struct layer *field) {
    const struct field_summary summary = field_summarise(job, field);
    scene_add_stat(job, scene, "lowest", summary.lowest);
    scene_add_stat(job, scene, "highest", summary.highest);
    scene_add_stat(job, scene, "mean", summary.mean);
    scene_add_stat(job, scene, "land", summary.share_not_negative);
}
