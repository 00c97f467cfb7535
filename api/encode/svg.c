#include "api/encode/svg.h"

#include "api/convert/clip.h"
#include "api/convert/contour.h"
#include "api/convert/regions.h"
#include "api/encode/decimal.h"
#include "generators/draw/ramp.h"
#include "generators/model/hex.h"

#include <inttypes.h>
#include <string.h>

enum { DECIMALS = 2, SPOT_WORK = 40, CONTOUR_INK = 0x3a2c1a, BOLD_EVERY = 5 };

/* Nobody looks at a drawing smaller than this many pixels, so strokes are made for that size. */
enum { LEAST_VIEW = 256 };

/* In samples. */
#define CONTOUR_TOLERANCE 0.08

/* In pixels. */
#define SEAM_WIDTH 3.0
#define CONTOUR_WIDTH 0.35
#define THINNEST_LINE 0.6
#define DOT_WIDTH 5.0

struct drawing {
    struct buffer *out;
    struct window window;
    double pixel; /* in samples */
    double contour_interval;
};

/* XML has no way to hold control characters, or the two that end the basic plane. */
static void write_escaped(struct buffer *out, const char *text) {
    for (; *text; text++) {
        const bool last_of_plane =
            strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
        if (strchr("<>&\"", *text))
            buffer_append_format(out, "&#%d;", *text);
        else
            buffer_append(out, last_of_plane || (unsigned char)*text < ' ' ? "?" : text, 1);
        text += last_of_plane ? 2 : 0;
    }
}

/* Each spot is rounded before it becomes a step from the last, so that no error adds up. */
static void write_part(struct buffer *out, struct polyline part, enum geometry_type type) {
    job_spend(out->job, SPOT_WORK * part.count);
    int64_t last_x = 0, last_y = 0;
    for (size_t i = 0; i < part.count; i++) {
        const int64_t x = decimal_round(part.spots[i].x, DECIMALS),
                      y = decimal_round(part.spots[i].y, DECIMALS);
        char *start = (char *)buffer_reserve(out, 2 * (DECIMAL_LONGEST + 1)), *next = start;
        if (i < 2 || x >= last_x)
            *next++ = "Ml "[size_minimum(i, 2)];
        next = decimal_put(next, x - last_x, DECIMALS);
        if (y >= last_y)
            *next++ = ' ';
        out->size += (size_t)(decimal_put(next, y - last_y, DECIMALS) - start);
        last_x = x;
        last_y = y;
    }
    buffer_append_text(out, type == GEOMETRY_POLYGON ? "z" : part.count == 1 ? "h0" : "");
}

/* Ends an element that the caller has begun with `<path` and its other attributes. */
static void finish_path(struct buffer *out, struct shape shape) {
    buffer_append_text(out, " d=\"");
    for (size_t i = 0; i < shape.count; i++)
        write_part(out, shape.parts[i], shape.type);
    buffer_append_text(out, "\"/>\n");
}

static void begin_raster(const struct drawing *drawing, const struct layer *layer) {
    buffer_append_format(drawing->out, "<g id=\"%s\"", layer->name);
    if (drawing->window.step > 1)
        buffer_append_format(drawing->out, " transform=\"scale(%" PRId64 ")\"",
                             drawing->window.step);
}

/* Anti-aliasing would show the paper between regions. Square ones do without it, and the others
 * lie on a stroked copy of themselves. */
static void draw_regions(const struct drawing *drawing, const struct layer *tilemap) {
    struct buffer *out = drawing->out;
    const struct buffer_mark mark = buffer_mark(out);
    const struct shape *regions = regions_trace(out->job, tilemap);
    const bool slanting = tilemap->land_cover || tilemap->hexagonal;
    if (slanting)
        buffer_append_format(out,
                             "<g stroke-width=\"0\">\n<use href=\"#%s\" stroke-width=\"%g\"/>\n",
                             tilemap->name, SEAM_WIDTH * drawing->pixel);
    begin_raster(drawing, tilemap);
    buffer_append_text(out, slanting ? ">\n" : " shape-rendering=\"crispEdges\">\n");
    for (size_t i = 0; i < tilemap->legend.count; i++) {
        const struct legend_entry *entry = &tilemap->legend.entries[i];
        if (regions[i].count == 0)
            continue;
        buffer_append_text(out, "<path data-name=\"");
        write_escaped(out, entry->name);
        buffer_append_format(out, "\" fill=\"#%06x\"", entry->color);
        if (slanting)
            buffer_append_format(out, " stroke=\"#%06x\"", entry->color);
        finish_path(out, regions[i]);
    }
    buffer_append_text(out, slanting ? "</g>\n</g>\n" : "</g>\n");
    buffer_rewind(out, mark);
}

/* The colour of the middle of each band: that below the first level, and that above each. */
static const uint32_t *band_colors(struct job *job, const struct layer *field,
                                   struct contour_levels levels) {
    const size_t count = levels.count + 1;
    float *middles = JOB_ARRAY(job, float, count);
    for (size_t i = 0; i < count; i++)
        middles[i] = (float)(contour_level(levels, i) - levels.interval / 2);
    uint32_t *colors = JOB_ARRAY(job, uint32_t, count);
    const struct tinter tinter = ramp_tinter(job, ramp_of_field(job, field), count);
    ramp_tint(job, &tinter, middles, colors);
    return colors;
}

static void finish_contour(struct buffer *out, struct shape rings) {
    shape_simplify(out->job, &rings, CONTOUR_TOLERANCE);
    finish_path(out, rings);
}

static void draw_lowest_band(const struct drawing *drawing, const struct layer *field,
                             uint32_t color) {
    struct buffer *out = drawing->out;
    buffer_append_format(out, "<path fill=\"#%06x\" stroke=\"none\"", color);
    if (field->colors.clear_at_minimum)
        finish_contour(out, contour_trace_shore(out->job, field));
    else
        buffer_append_format(out, " d=\"M0 0h%zuv%zuH0z\"/>\n", field->width, field->height);
}

/* Each band lies on the one below it. Over another layer, only their lines are drawn. */
static void draw_contours(const struct drawing *drawing, const struct layer *field, bool filled) {
    struct buffer *out = drawing->out;
    const bool lined = layer_is_opaque_field(field);
    const struct contour_levels levels =
        contour_find_levels(out->job, field, lined ? drawing->contour_interval : 0);
    const uint32_t *colors = band_colors(out->job, field, levels);
    begin_raster(drawing, field);
    if (lined)
        buffer_append_format(out, " stroke=\"#%06x\" stroke-opacity=\".4\" stroke-width=\"%g\"",
                             CONTOUR_INK, CONTOUR_WIDTH * drawing->pixel);
    buffer_append_format(out, " fill=\"none\" data-interval=\"%.9g\">\n", levels.interval);
    if (filled)
        draw_lowest_band(drawing, field, colors[0]);
    for (size_t i = 0; i < levels.count; i++) {
        const struct buffer_mark mark = buffer_mark(out);
        buffer_append_format(out, "<path data-level=\"%.9g\"", contour_level(levels, i) + 0.0);
        if (filled)
            buffer_append_format(out, " fill=\"#%06x\"", colors[i + 1]);
        if (lined && (levels.first + (int64_t)i) % BOLD_EVERY == 0)
            buffer_append_format(out, " stroke-width=\"%g\"", 2 * CONTOUR_WIDTH * drawing->pixel);
        finish_contour(out, contour_trace(out->job, field, contour_level(levels, i)));
        buffer_rewind(out, mark);
    }
    buffer_append_text(out, "</g>\n");
}

static void draw_feature(const struct drawing *drawing, const struct layer *layer,
                         const struct feature *feature) {
    struct buffer *out = drawing->out;
    const struct window *window = &drawing->window;
    const double step = (double)window->step, pixel = drawing->pixel * step;
    const double least = (feature->type == GEOMETRY_POINT ? DOT_WIDTH : THINNEST_LINE) * pixel;
    const double width = feature->width > least ? feature->width : least;
    const struct clip_box box = {-width, -width, (double)window->width * step + width,
                                 (double)window->height * step + width};
    const struct buffer_mark mark = buffer_mark(out);
    struct shape shape = clip_shape(out->job, shape_of_feature(out->job, feature, window), box);
    shape_simplify(out->job, &shape, CONTOUR_TOLERANCE * pixel);
    buffer_append_text(out, "<path data-id=\"");
    write_escaped(out, feature->id);
    if (layer_color_of(layer, feature) != layer->color)
        buffer_append_format(out, "\" %s=\"#%06x",
                             feature->type == GEOMETRY_POLYGON ? "fill" : "stroke",
                             layer_color_of(layer, feature));
    buffer_append_format(out,
                         feature->type == GEOMETRY_POLYGON ? "\" stroke=\"none\""
                                                           : "\" fill=\"none\" stroke-width=\"%g\"",
                         width);
    finish_path(out, shape);
    buffer_rewind(out, mark);
}

static void draw_features(const struct drawing *drawing, const struct layer *layer) {
    buffer_append_format(drawing->out,
                         "<g id=\"%s\" fill=\"#%06x\" stroke=\"#%06x\" stroke-linecap=\"round\">\n",
                         layer->name, layer->color, layer->color);
    for (size_t i = 0; i < layer->features.count; i++)
        draw_feature(drawing, layer, &layer->features.items[i]);
    buffer_append_text(drawing->out, "</g>\n");
}

/* A layer goes by its first feature: polygons lie under lines, and lines under points. */
static void draw_overlays(const struct drawing *drawing, const struct scene *scene) {
    static const enum geometry_type ground_up[] = {GEOMETRY_POLYGON, GEOMETRY_LINE, GEOMETRY_POINT};
    for (layer_set rest = scene->order.layers; rest; rest &= rest - 1)
        if (scene->layers[__builtin_ctz(rest)].colors.clear_at_minimum)
            draw_contours(drawing, &scene->layers[__builtin_ctz(rest)], true);
    for (size_t i = 0; i < COUNT_OF(ground_up); i++)
        for (layer_set rest = scene->order.layers; rest; rest &= rest - 1) {
            const struct layer *layer = &scene->layers[__builtin_ctz(rest)];
            if (layer->features.count > 0 && layer->features.items[0].type == ground_up[i])
                draw_features(drawing, layer);
        }
}

/* Hexagons reach beyond the window, so their view is wider by half a cell and taller by a third. */
static void begin_drawing(const struct drawing *drawing, size_t scale, bool hexagonal) {
    struct buffer *out = drawing->out;
    const struct window *window = &drawing->window;
    buffer_append_text(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" ");
    if (hexagonal) {
        const double width = (double)window->width + 0.5;
        const double height = (double)window->height + 2 * HEX_TIP - 1;
        buffer_append_format(out, "width=\"%.2f\" height=\"%.2f\" viewBox=\"-0.5 %.2f %.1f %.2f\"",
                             width * (double)scale, height * (double)scale, -HEX_TIP, width,
                             height);
    } else {
        buffer_append_format(
            out, "width=\"%zu\" height=\"%zu\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\"",
            window->width * scale, window->height * scale, (int64_t)window->width * window->step,
            (int64_t)window->height * window->step);
    }
    buffer_append_text(out, " fill-rule=\"evenodd\" stroke-linejoin=\"round\">\n");
}

void svg_write(struct buffer *out, const struct scene *scene, size_t scale,
               double contour_interval) {
    struct drawing drawing = {out, scene_window(scene), 1 / (double)scale, contour_interval};
    const struct window *window = &drawing.window;
    const double of_usual = (double)size_maximum(window->width, window->height) / LEAST_VIEW;
    drawing.pixel = of_usual < drawing.pixel ? of_usual : drawing.pixel;
    const struct layer *tilemap = scene_first(scene, layer_is_tilemap);
    const struct layer *field = scene_first(scene, layer_is_opaque_field);
    begin_drawing(&drawing, scale, tilemap && tilemap->hexagonal);
    if (tilemap)
        draw_regions(&drawing, tilemap);
    if (field)
        draw_contours(&drawing, field, !tilemap);
    draw_overlays(&drawing, scene);
    buffer_append_text(out, "</svg>\n");
}
