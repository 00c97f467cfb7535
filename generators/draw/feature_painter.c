#include "generators/draw/feature_painter.h"

#include "generators/draw/fill.h"
#include "generators/draw/stroke.h"

enum { DOT_PIXELS = 5 }; /* across */

static void paint_type(struct job *job, const struct coverage *coverage, const struct layer *layer,
                       enum geometry_type type) {
    bool any = false;
    for (size_t i = 0; i < layer->features.count; i++) {
        const struct feature *feature = &layer->features.items[i];
        if (feature->type != type)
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
        coverage_paint(job, coverage, layer->color);
}

void feature_painter_paint(struct job *job, const struct picture *picture, layer_set layers) {
    static const enum geometry_type ground_up[] = {GEOMETRY_POLYGON, GEOMETRY_LINE, GEOMETRY_POINT};
    if (!layers)
        return;
    const struct job_mark mark = job_mark(job);
    const struct coverage coverage = coverage_create(job, picture);
    for (size_t i = 0; i < COUNT_OF(ground_up); i++)
        for (layer_set rest = layers; rest; rest &= rest - 1)
            paint_type(job, &coverage, &picture->scene->layers[__builtin_ctz(rest)], ground_up[i]);
    job_rewind(job, mark);
}
