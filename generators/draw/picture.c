#include "generators/draw/picture.h"

#include "generators/draw/default_painter.h"
#include "generators/draw/feature_painter.h"
#include "generators/draw/relief.h"
#include "generators/draw/resample.h"

/* A generator's own painter takes its colours from legends and features, not from fields. */
static bool recolors_a_field(const struct order *order) {
    for (size_t i = 0; i < order->generator->layer_count; i++)
        if ((order->layers & BIT(i)) && order->generator->layers[i].kind == LAYER_FIELD &&
            palette_find(order->palette, order->generator->layers[i].name))
            return true;
    return false;
}

static struct painter choose_painter(const struct order *order, enum picture_style style) {
    const struct painter *own = &order->generator->painter;
    if (style == PICTURE_MAP && own->paint && !(own->shows & ~own->extras & ~order->layers) &&
        !recolors_a_field(order))
        return *own;
    const bool features = order->layers & generator_shape_layers(order->generator);
    return (struct painter){.paint = style == PICTURE_MAP         ? default_painter_map
                                     : style == PICTURE_HILLSHADE ? default_painter_hillshade
                                                                  : default_painter_normals,
                            .reads = order->layers,
                            .margin = features ? FEATURE_PAINTER_MARGIN : RELIEF_MARGIN};
}

static struct scene scene_for(struct job *job, struct order order, layer_set reads, size_t margin) {
    order.window = window_pad(order.window, margin);
    if (!reads)
        return scene_describe(job, &order);
    order.layers = reads;
    const struct scene scene = scene_generate(job, &order);
    return scene_prepare_drawing(job, &scene);
}

static layer_set overlays_of(const struct order *order) {
    layer_set overlays = 0;
    for (size_t i = 0; i < order->generator->layer_count; i++)
        overlays |= order->generator->layers[i].overlay ? BIT(i) : 0;
    return overlays & order->layers;
}

struct canvas picture_draw(struct job *job, const struct order *order, enum picture_style style,
                           size_t scale) {
    const struct generator *generator = order->generator;
    const layer_set overlays = overlays_of(order);
    struct order base = *order;
    base.layers &= ~overlays;
    const struct painter painter = choose_painter(&base, style);
    const size_t sample_margin = generator->endless ? resample_margin(painter.margin, scale) : 0;
    const struct resampling resampling = {scale, sample_margin, painter.margin,
                                          .keeps_clear = painter.paint == default_painter_map};
    struct scene scene = scene_for(job, base, painter.reads, sample_margin);
    struct picture picture = {.scene = &scene,
                              .window = order->window,
                              .scale = scale,
                              .margin = painter.margin,
                              .pixel_size = (double)order->window.step / (double)scale};
    const layer_set rasters = painter.reads & generator_raster_layers(generator);
    if (rasters) {
        /* A finite generator may choose its own size. */
        const struct layer *first = &scene.layers[__builtin_ctz(rasters)];
        picture.window.width = first->width - 2 * sample_margin;
        picture.window.height = first->height - 2 * sample_margin;
    }
    for (size_t i = 0; i < generator->layer_count; i++)
        if (rasters & BIT(i))
            scene.layers[i] = resample_layer(job, &scene.layers[i], resampling);
    picture.canvas.width = picture.window.width * scale;
    picture.canvas.height = picture.window.height * scale;
    picture.canvas.pixels =
        job_allocate(job, picture.canvas.width, picture.canvas.height * sizeof(uint32_t));
    painter.paint(job, &picture);
    for (layer_set rest = overlays; rest; rest &= rest - 1)
        generator->layers[__builtin_ctz(rest)].overlay(job, &picture);
    return picture.canvas;
}
