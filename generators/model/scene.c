#include "generators/model/scene.h"

struct scene scene_generate(struct job *job, const struct order *order) {
    const struct generator *generator = order->generator;
    struct scene scene = {.order = *order,
                          .layers = JOB_ARRAY(job, struct layer, generator->layer_count),
                          .stats = VALUE_EMPTY_OBJECT};
    for (size_t i = 0; i < generator->layer_count; i++)
        scene.layers[i] = generator_describe_layer(job, generator, order->parameters, i);
    generator->generate(job, &scene);
    return scene;
}

const struct layer *scene_add_layer(struct job *job, struct scene *scene, size_t layer) {
    layer_allocate(job, &scene->layers[layer], scene->order.window.width,
                   scene->order.window.height);
    return &scene->layers[layer];
}

void scene_add_stat(struct job *job, struct scene *scene, const char *name, double number) {
    value_add(job, &scene->stats, name, VALUE_OF_NUMBER(number));
}
