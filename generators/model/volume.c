#include "generators/model/volume.h"

#include <assert.h>

void volume_describe(struct layer *layer, struct legend legend, int64_t bottom, size_t depth) {
    assert(depth > 0 && legend.entries[0].id == VOLUME_EMPTY);
    layer_describe_tilemap(layer, legend);
    layer->bottom = bottom;
    layer->depth = depth;
}

struct layer volume_level(const struct layer *volume, size_t level) {
    struct layer flat = *volume;
    flat.depth = 0;
    flat.samples.count = volume->width * volume->height;
    flat.samples.data =
        (char *)volume->samples.data + level * flat.samples.count * sample_size(flat.samples.type);
    return flat;
}

struct layer volume_from_above(struct job *job, const struct layer *layer) {
    if (layer->depth == 0 || !layer->samples.data)
        return *layer;
    struct layer top = volume_level(layer, 0);
    layer_allocate(job, &top, layer->width, layer->height);
    uint32_t *ids = JOB_ARRAY(job, uint32_t, layer->width);
    for (size_t row = 0; row < layer->height; row++) {
        job_spend(job, layer->width * layer->depth / 4);
        for (size_t i = 0; i < layer->width; i++) {
            ids[i] = VOLUME_EMPTY;
            for (size_t level = layer->depth; ids[i] == VOLUME_EMPTY && level-- > 0;)
                ids[i] = samples_integer_at(&layer->samples,
                                            level * top.samples.count + row * layer->width + i);
        }
        tilemap_store(&top, 0, row, ids, layer->width);
    }
    return top;
}
