#include "generators/draw/picture.h"

#include "generators/draw/default_painter.h"
#include "generators/draw/relief.h"
#include "generators/draw/resample.h"

static struct painter choose_painter(const struct order *order, enum picture_style style) {
    const struct painter *own = &order->generator->painter;
    if (style == PICTURE_MAP && own->paint && (order->layers & own->shows) == own->shows)
        return *own;
    return (struct painter){.paint = style == PICTURE_MAP         ? default_painter_map
                                     : style == PICTURE_HILLSHADE ? default_painter_hillshade
                                                                  : default_painter_normals,
                            .reads = order->layers,
                            .margin = RELIEF_MARGIN};
}

struct canvas picture_draw(struct job *job, const struct order *order, enum picture_style style,
                           size_t scale) {
    const struct generator *generator = order->generator;
    const struct painter painter = choose_painter(order, style);
    const size_t sample_margin = generator->endless ? resample_margin(painter.margin, scale) : 0;
    const struct resampling resampling = {scale, sample_margin, painter.margin};

    struct order padded = *order;
    padded.window = window_pad(order->window, resampling.sample_margin);
    padded.layers = painter.reads;
    struct scene scene = scene_generate(job, &padded);

    const double pixel_size = (double)order->window.step / (double)scale;
    struct picture picture = {.scene = &scene, .margin = painter.margin, .pixel_size = pixel_size};
    for (size_t i = 0; i < generator->layer_count; i++)
        if (scene_wants(&scene, i))
            scene.layers[i] = resample_layer(job, &scene.layers[i], resampling);
    const struct layer *first = &scene.layers[__builtin_ctz(painter.reads)];
    picture.canvas.width = first->width - 2 * painter.margin;
    picture.canvas.height = first->height - 2 * painter.margin;
    picture.canvas.pixels =
        job_allocate(job, picture.canvas.width, picture.canvas.height * sizeof(uint32_t));
    painter.paint(job, &picture);
    return picture.canvas;
}
