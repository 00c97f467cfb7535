#include "api/tilejson.h"

#include "api/extent.h"
#include "api/result.h"
#include "api/secret.h"
#include "api/selection.h"
#include "api/url.h"
#include "generators/base/text.h"
#include "generators/draw/canvas.h"

#include <string.h>

enum {
    LONGEST_TEMPLATE = 8000, /* what proxies and CDNs commonly let through */
    OPENING_ZOOM = 14,
};

#define MERCATOR_LATITUDE 85.0511287798066

static const char *comma_list(struct job *job, struct value names) {
    const char *list = names.items[0].text;
    for (size_t i = 1; i < names.count; i++)
        list = text_format(job, "%s,%s", list, names.items[i].text);
    return list;
}

static void add_option(struct job *job, const struct request *request, enum option option,
                       struct value *query) {
    const struct parameter *row = &options_table.rows[option];
    value_add(job, query, row->name, parameter_value(job, row, &request->options));
}

/* Made from the order and the settled options, since requests with one key must get the same bytes.
 */
static void add_encoding(struct job *job, const struct request *request, struct value *query) {
    const struct order *order = &request->order;
    const struct options *options = &request->options;
    if (request->output != &styles[STYLE_MAP] || order->palette ||
        order->layers != selection_of_map(order->generator))
        value_add(job, query, "layers",
                  VALUE_OF_TEXT(
                      comma_list(job, result_layer_names(job, order->generator, order->layers))));
    if (options->style != STYLE_MAP)
        add_option(job, request, OPTION_STYLE, query);
    if (request->range.low < request->range.high)
        value_add(job, query, "range", VALUE_OF_TEXT(request_range_text(job, request)));
    if (options->colors.value)
        add_option(job, request, OPTION_COLORS, query);
    if (options->entries.value)
        add_option(job, request, OPTION_ENTRIES, query);
}

static const char *url_template(struct job *job, const struct request *request) {
    const struct generator *generator = request->order.generator;
    struct value query = VALUE_EMPTY_OBJECT;
    secret_add_seed(job, &request->order, &query);
    if (request->preset)
        value_add(job, &query, "preset", VALUE_OF_TEXT(catalog_pinned_name(job, request->preset)));
    result_add_changed_parameters(job, request, &query);
    add_encoding(job, request, &query);
    value_add(job, &query, "version", VALUE_OF_INTEGER(generator->version));
    value_add(job, &query, "look", VALUE_OF_INTEGER(CANVAS_LOOK));

    struct buffer *url = buffer_create(job);
    buffer_append_format(url, "%s/v1/%s/tiles/{z}/{x}/{y}.%s?", request->base_url, generator->name,
                         formats[request->content].name);
    url_write_query(url, &query);
    if (url->size > LONGEST_TEMPLATE)
        job_fail(
            job, FAILURE_UNSATISFIABLE, NULL,
            "these parameters make a tile URL of %zu bytes, and %d is the most; save them as a "
            "preset in the server's --presets folder",
            url->size, LONGEST_TEMPLATE);
    return buffer_text(url);
}

static struct value describe_fields(struct job *job, const struct layer_definition *layer) {
    struct value fields =
        VALUE_OF_MEMBERS(job, {"id", VALUE_OF_TEXT("String")}, {"anchor", VALUE_OF_TEXT("String")},
                         {"width", VALUE_OF_TEXT("Number")});
    for (const struct property_definition *property = layer->properties; property && property->name;
         property++)
        value_add(job, &fields, property->name,
                  VALUE_OF_TEXT(property->kind == VALUE_NUMBER    ? "Number"
                                : property->kind == VALUE_BOOLEAN ? "Boolean"
                                                                  : "String"));
    return fields;
}

struct value tilejson_vector_layers(struct job *job, const struct request *request) {
    struct value layers = VALUE_EMPTY_ARRAY;
    for (layer_set rest = request->order.layers; request->content == FORMAT_MVT && rest;
         rest &= rest - 1) {
        const struct layer_definition *layer =
            &request->order.generator->layers[__builtin_ctz(rest)];
        const int64_t least_zoom = layer->max_step
                                       ? TILE_UNIT_ZOOM - __builtin_ctzll((uint64_t)layer->max_step)
                                       : extent_least_zoom(request);
        value_add(job, &layers, NULL,
                  VALUE_OF_MEMBERS(job, {"id", VALUE_OF_TEXT(layer->name)},
                                   {"description", VALUE_OF_TEXT(layer->description)},
                                   {"minzoom", VALUE_OF_INTEGER(least_zoom)},
                                   {"maxzoom", VALUE_OF_INTEGER(extent_greatest_zoom(request))},
                                   {"fields", describe_fields(job, layer)}));
    }
    return layers;
}

struct value tilejson_document(struct job *job, const struct request *request) {
    const struct generator *generator = request->order.generator;
    const int64_t least_zoom = extent_least_zoom(request);
    const int64_t opening_zoom = least_zoom > OPENING_ZOOM ? least_zoom : OPENING_ZOOM;
    struct value document = VALUE_OF_MEMBERS(
        job, {"tilejson", VALUE_OF_TEXT("3.0.0")}, {"name", VALUE_OF_TEXT(generator->name)},
        {"description", VALUE_OF_TEXT(generator->summary)},
        {"tiles", VALUE_OF_ITEMS(job, VALUE_OF_TEXT(url_template(job, request)))},
        {"scheme", VALUE_OF_TEXT("xyz")}, {"format", VALUE_OF_TEXT(formats[request->content].name)},
        {"minzoom", VALUE_OF_INTEGER(least_zoom)},
        {"maxzoom", VALUE_OF_INTEGER(extent_greatest_zoom(request))},
        {"bounds", VALUE_OF_ITEMS(job, VALUE_OF_INTEGER(-180), VALUE_OF_NUMBER(-MERCATOR_LATITUDE),
                                  VALUE_OF_INTEGER(180), VALUE_OF_NUMBER(MERCATOR_LATITUDE))},
        {"center", VALUE_OF_ITEMS(job, VALUE_OF_INTEGER(0), VALUE_OF_INTEGER(0),
                                  VALUE_OF_INTEGER(opening_zoom))},
        {"vector_layers", tilejson_vector_layers(job, request)});
    /* MapLibre draws a vector tile at 512 pixels, and takes no other size. */
    if (request->content == FORMAT_PNG)
        value_add(job, &document, "tileSize", VALUE_OF_INTEGER(TILE_SIZE));
    if (request->options.style == STYLE_TERRARIUM)
        value_add(job, &document, "encoding", VALUE_OF_TEXT("terrarium"));
    if (request->options.style == STYLE_TERRAIN_RGB)
        value_add(job, &document, "encoding", VALUE_OF_TEXT("mapbox"));
    return document;
}

struct blob tilejson_with_key(struct job *job, struct blob document, const char *key) {
    const char *text = text_copy(job, (const char *)document.bytes, document.size);
    const char *end = strchr(strstr(text, "/{z}/{x}/{y}."), '"');
    const struct value query = VALUE_OF_MEMBERS(job, {"key", VALUE_OF_TEXT(key)});
    struct buffer *out = buffer_create(job);
    buffer_append(out, text, (size_t)(end - text));
    buffer_append_text(out, "&");
    url_write_query(out, &query);
    buffer_append_text(out, end);
    return (struct blob){out->bytes, out->size};
}
