#include "generators/model/palette.h"

#include "generators/base/text.h"

const struct swatch *palette_find(const struct palette *palette, const char *name) {
    for (size_t i = 0; palette && name && i < palette->count; i++)
        if (text_equal(palette->swatches[i].name, name))
            return &palette->swatches[i];
    return NULL;
}

static uint32_t color_of(const struct palette *palette, const char *name, uint32_t fallback) {
    const struct swatch *swatch = palette_find(palette, name);
    return swatch ? swatch->points[0].color : fallback;
}

/* `whole` is the colour that was given to all of a layer of features, or NULL. */
static void recolor_legend(struct job *job, const struct palette *palette,
                           const struct swatch *whole, struct legend *legend) {
    job_spend(job, legend->count * palette->count);
    struct legend_entry *entries = job_copy(job, legend->entries, legend->count * sizeof *entries);
    for (size_t i = 0; i < legend->count; i++)
        entries[i].color =
            color_of(palette, entries[i].name, whole ? whole->points[0].color : entries[i].color);
    legend->entries = entries;
}

/* Shading shows the ground's shape in one colour, and its outline that of water. Any other field
 * would be a blank, so there one colour rises from black. */
static void recolor_field(struct job *job, const struct swatch *swatch, struct layer *field) {
    const bool from_black =
        swatch->count == 1 && !layer_is_ground(field) && layer_is_opaque_field(field);
    const size_t count = swatch->count + from_black;
    struct gradient_point *points = job_allocate_zeroed(job, count, sizeof *points);
    const double span = field->maximum - field->minimum;
    for (size_t i = 0; i < count; i++) {
        if (i >= from_black)
            points[i] = swatch->points[i - from_black];
        if (!swatch->has_values)
            points[i].value =
                (float)(field->minimum + span * (double)i / (double)size_maximum(count - 1, 1));
    }
    layer_describe_colors(field, points, count, field->colors.clear_at_minimum);
}

void palette_apply(struct job *job, const struct palette *palette, struct layer *layer) {
    const struct swatch *own = palette_find(palette, layer->name);
    if (palette && layer->legend.count > 0)
        recolor_legend(job, palette, layer_is_tilemap(layer) ? NULL : own, &layer->legend);
    if (own && layer->kind == LAYER_FIELD)
        recolor_field(job, own, layer);
    if (!layer_is_raster(layer))
        layer->color =
            color_of(palette, layer->name, color_of(palette, layer->color_entry, layer->color));
}
