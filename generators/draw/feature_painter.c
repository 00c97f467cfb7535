#include "generators/draw/feature_painter.h"

#include "generators/draw/fill.h"
#include "generators/draw/stroke.h"

enum { DOT_PIXELS = 5 }; /* across */

static void paint_type(struct job *job, const struct coverage *coverage, const struct layer *layer,
                       enum geometry_type type, size_t entry) {
    bool any = false;
    job_spend(job, layer->features.count);
    for (size_t i = 0; i < layer->features.count; i++) {
        const struct feature *feature = &layer->features.items[i];
        if (feature->type != type || feature->entry != entry)
            continue;
        any = true;
        if (type == GEOMETRY_POLYGON)
            fill_cover(job, coverage, feature);
        else if (type == GEOMETRY_LINE)
            stroke_cover(job, coverage, feature, feature->width / coverage->picture->pixel_size);
        else
            stroke_cover(job, coverage, feature, DOT_PIXELS);
    }
    if (any)
        coverage_paint(job, coverage, layer_color_of(layer, &(struct feature){.entry = entry}));
}

void feature_painter_paint(struct job *job, const struct picture *picture, layer_set layers) {
    static const enum geometry_type ground_up[] = {GEOMETRY_POLYGON, GEOMETRY_LINE, GEOMETRY_POINT};
    if (!layers)
        return;
    const struct job_mark mark = job_mark(job);
    const struct coverage coverage = coverage_create(job, picture);
    for (size_t i = 0; i < COUNT_OF(ground_up); i++)
        for (layer_set rest = layers; rest; rest &= rest - 1) {
            const struct layer *layer = &picture->scene->layers[__builtin_ctz(rest)];
            for (size_t entry = 0; entry < size_maximum(layer->legend.count, 1); entry++)
                paint_type(job, &coverage, layer, ground_up[i], entry);
        }
    job_rewind(job, mark);
}
