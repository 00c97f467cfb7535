#include "generators/draw/default_painter.h"

#include "generators/draw/feature_painter.h"
#include "generators/draw/relief.h"

static bool is_tilemap(const struct layer *layer) {
    return layer->kind == LAYER_TILEMAP;
}

static bool is_field(const struct layer *layer) {
    return layer->kind == LAYER_FIELD;
}

static bool is_opaque_field(const struct layer *layer) {
    return is_field(layer) && !layer->colors.clear_at_minimum;
}

/* A depth of water is in metres too, but is no ground to shade. */
static bool is_ground(const struct layer *layer) {
    return is_opaque_field(layer) && relief_is_height(layer);
}

static const struct layer *first_that(const struct scene *scene,
                                      bool (*suits)(const struct layer *)) {
    for (size_t i = 0; i < scene->order.generator->layer_count; i++)
        if (scene_wants(scene, i) && suits(&scene->layers[i]))
            return &scene->layers[i];
    return NULL;
}

static void paint_tilemap(struct job *job, const struct picture *picture,
                          const struct layer *tilemap) {
    const struct legend_entry *entry = tilemap->legend.entries;
    for (size_t row = 0; row < picture->canvas.height; row++) {
        job_spend(job, 2 * picture->canvas.width);
        const size_t start = picture_row_start(picture, tilemap, row);
        uint32_t *pixels = picture_pixel_row(picture, row);
        for (size_t i = 0; i < picture->canvas.width; i++) {
            const uint32_t id = samples_integer_at(&tilemap->samples, start + i);
            if (id != entry->id)
                entry = legend_find(&tilemap->legend, id);
            pixels[i] = entry->color;
        }
    }
}

/* The tints of an atlas, stretched over the field's own depths and heights. */
static struct ramp atlas_ramp(struct job *job, const struct layer *field) {
    const float low = kernel_minimum((float)field->minimum, -1);
    const float high = kernel_maximum((float)field->maximum, 1);
    const struct gradient_point points[] = {{low, 0x2f5f96},
                                            {0.3F * low, 0x4f8fc0},
                                            {0, 0x9ccbe0},
                                            {0, 0x7fab6e},
                                            {0.06F * high, 0xb2c585},
                                            {0.18F * high, 0xe2d6a0},
                                            {0.38F * high, 0xbd9868},
                                            {0.6F * high, 0xa89688},
                                            {0.8F * high, 0xf6f4f0}};
    return ramp_from_gradient(job, points, COUNT_OF(points));
}

static struct ramp ramp_of(struct job *job, const struct layer *field) {
    if (field->colors.count > 0)
        return ramp_from_gradient(job, field->colors.points, field->colors.count);
    if (relief_is_height(field))
        return atlas_ramp(job, field);
    const struct gradient_point greys[] = {{(float)field->minimum, 0x000000},
                                           {(float)field->maximum, 0xffffff}};
    return ramp_from_gradient(job, greys, COUNT_OF(greys));
}

static void paint_clear(struct job *job, struct canvas *canvas) {
    const size_t count = canvas->width * canvas->height;
    job_spend(job, count);
    canvas->transparent = true;
    for (size_t i = 0; i < count; i++)
        canvas->pixels[i] = CANVAS_CLEAR;
}

static void paint_base(struct job *job, struct picture *picture) {
    const struct layer *tilemap = first_that(picture->scene, is_tilemap);
    const struct layer *field = first_that(picture->scene, tilemap ? is_ground : is_opaque_field);
    if (tilemap) {
        paint_tilemap(job, picture, tilemap);
        if (field)
            relief_shade(job, picture, field);
    } else if (!field) {
        paint_clear(job, &picture->canvas);
    } else if (is_ground(field)) {
        relief_paint_map(job, picture, field, ramp_of(job, field));
    } else {
        ramp_paint(job, picture, field, ramp_of(job, field));
    }
}

void default_painter_map(struct job *job, struct picture *picture) {
    const struct scene *scene = picture->scene;
    const struct generator *generator = scene->order.generator;
    paint_base(job, picture);
    for (size_t i = 0; i < generator->layer_count; i++)
        if (scene_wants(scene, i) && scene->layers[i].colors.clear_at_minimum)
            ramp_paint(job, picture, &scene->layers[i], ramp_of(job, &scene->layers[i]));
    feature_painter_paint(
        job, picture, scene->order.layers & generator_layers_of_kind(generator, LAYER_FEATURES));
}

void default_painter_hillshade(struct job *job, struct picture *picture) {
    relief_paint_hillshade(job, picture, first_that(picture->scene, is_field));
}

void default_painter_normals(struct job *job, struct picture *picture) {
    relief_paint_normals(job, picture, first_that(picture->scene, is_field));
}
