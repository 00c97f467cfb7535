#include "generators/draw/default_painter.h"

#include "generators/draw/relief.h"

static const struct layer *first_of_kind(const struct scene *scene, enum layer_kind kind) {
    for (size_t i = 0; i < scene->order.generator->layer_count; i++)
        if (scene_wants(scene, i) && scene->layers[i].kind == kind)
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

void default_painter_map(struct job *job, struct picture *picture) {
    const struct layer *tilemap = first_of_kind(picture->scene, LAYER_TILEMAP);
    const struct layer *field = first_of_kind(picture->scene, LAYER_FIELD);
    if (tilemap) {
        paint_tilemap(job, picture, tilemap);
    } else if (relief_is_height(field)) {
        relief_paint_map(job, picture, field, atlas_ramp(job, field));
    } else {
        const struct gradient_point greys[] = {{(float)field->minimum, 0x000000},
                                               {(float)field->maximum, 0xffffff}};
        ramp_paint(job, picture, field, ramp_from_gradient(job, greys, COUNT_OF(greys)));
    }
}

void default_painter_hillshade(struct job *job, struct picture *picture) {
    relief_paint_hillshade(job, picture, first_of_kind(picture->scene, LAYER_FIELD));
}

void default_painter_normals(struct job *job, struct picture *picture) {
    relief_paint_normals(job, picture, first_of_kind(picture->scene, LAYER_FIELD));
}
