#include "api/output.h"

#include "api/channels.h"
#include "api/colors.h"
#include "api/selection.h"
#include "api/tileset.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

static const char *styles_reading(struct job *job, option_set option) {
    unsigned readers = 0;
    for (enum style style = 0; style < STYLE_COUNT; style++)
        readers |= styles[style].options & option ? BIT(style) : 0;
    return parameter_list_choices(job, options_table.rows[OPTION_STYLE].choices, readers);
}

static void check_style(struct job *job, const struct request *request) {
    const enum route_kind kind = request->route->kind;
    const option_set of_some_style =
        formats[FORMAT_PNG].output.options & ~(OPTION(STYLE) | OPTION(LOOK));
    const option_set unread = request->given & of_some_style & ~request->output->options;
    if (unread)
        bind_fail(job, place_of(options_table.rows[__builtin_ctzll(unread)].name),
                  "applies to a PNG only when style is %s", styles_reading(job, unread & -unread));
    if (kind == ROUTE_SURVEY && !request->output->picture)
        bind_fail(job, place_of("style"), "must be map or hillshade for a contact sheet");
    if (request->options.style == STYLE_TILESET && !route_names_format(request->route))
        bind_fail(job, place_of("style"), "tileset is for a Tiled map: ask for /v1/%s.png",
                  request->order.generator->name);
}

static void check_vector_tiles(struct job *job, const struct request *request) {
    const struct generator *generator = request->entry->generator;
    const bool by_option = request->route->kind == ROUTE_TILEJSON;
    if (!format_subject_layers(SUBJECT_FEATURES, generator))
        job_fail(job, by_option ? FAILURE_INVALID : FAILURE_NOT_FOUND, by_option ? "format" : NULL,
                 "%s has no features, so its tiles come as png and not as mvt", generator->name);
    const option_set unread = request->given & formats[FORMAT_PNG].output.options & ~OPTION(LOOK);
    if (unread)
        bind_fail(job, place_of(options_table.rows[__builtin_ctzll(unread)].name),
                  "applies only when format is png");
}

void output_choose(struct job *job, struct request *request) {
    const struct options *options = &request->options;
    request->content = request->route->kind != ROUTE_TILEJSON    ? request->format
                       : options->tile_format == TILE_FORMAT_MVT ? FORMAT_MVT
                                                                 : FORMAT_PNG;
    request->output = request->content == FORMAT_PNG ? &styles[options->style]
                                                     : &formats[request->content].output;
    if (request->content == FORMAT_PNG)
        check_style(job, request);
    if (request->content == FORMAT_MVT)
        check_vector_tiles(job, request);
    request->order.wants_stats =
        request->route->kind != ROUTE_POINT &&
        (request->content == FORMAT_JSON || request->content == FORMAT_CBOR);
}

/* So that the key, and any link, shows the one spelling. */
static void rebind(struct job *job, struct request *request, enum option option,
                   struct value value) {
    const struct parameter *row = &options_table.rows[option];
    bind_value(job, row, job_copy(job, &value, sizeof value), &request->options,
               place_of(row->name));
}

static void settle_palette(struct job *job, struct request *request) {
    struct content *colors = &request->options.colors;
    if (colors->value && colors->value->count == 0)
        *colors = (struct content){0};
    if (colors->value)
        rebind(job, request, OPTION_COLORS,
               colors_spell_names(job, &request->order, colors->value,
                                  request_knows_legends(request)));
    request->order.palette = colors->parsed;
}

static void settle_legend(struct job *job, struct request *request) {
    const struct layer tilemap = request_describe_subject(job, request);
    if (request->options.style == STYLE_INDEXED && tilemap.samples.type != SAMPLE_UINT8)
        bind_fail(job, place_of("style"), "indexed holds ids up to 255, and %s has larger ones",
                  tilemap.name);
    if (request->output->options & OPTION(ENTRIES)) {
        request->mask = channels_find(job, &tilemap, request->options.entries.value);
        rebind(job, request, OPTION_ENTRIES, channels_spell(job, &tilemap.legend, request->mask));
    }
    if (request->output->options & OPTION(TILE_SIZE))
        tileset_check(job, request, &tilemap);
}

static void check_contours(struct job *job, const struct request *request) {
    const struct scene scene = scene_describe(job, &request->order);
    if (!scene_first(&scene, layer_is_opaque_field))
        bind_fail(job, place_of("contour_interval"),
                  "needs a field to draw contours of among the layers");
}

/* Tiled would take any other name for a tile set's own file, and draw nothing. */
static void check_tileset_source(struct job *job, const char *source) {
    if (tiled_source_kind(source) == TILED_SOURCE_UNKNOWN)
        bind_fail(job, place_of("tileset_source"),
                  "must be a tile set (.tsx, .tsj) or an image (.png, .jpg), but is \"%.60s\"",
                  source);
}

void output_settle(struct job *job, struct request *request) {
    const enum subject subject = request->output->subject;
    settle_palette(job, request);
    request->order.layers = selection_choose(job, request);
    if ((subject == SUBJECT_ONE_TILEMAP || subject == SUBJECT_TILEMAP_AND_FEATURES) &&
        request_knows_legends(request))
        settle_legend(job, request);
    if (request_gives(request, OPTION_CONTOUR_INTERVAL))
        check_contours(job, request);
    if (request->options.tileset_source)
        check_tileset_source(job, request->options.tileset_source);
    if (request->options.range.parsed) {
        request->range = *(const struct value_range *)request->options.range.parsed;
    } else if (request_has_range(request)) {
        const struct layer field = request_describe_subject(job, request);
        request->range = (struct value_range){field.minimum, field.maximum};
    }
}
