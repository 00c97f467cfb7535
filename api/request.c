#include "api/request.h"

#include "api/arguments.h"
#include "api/extent.h"
#include "api/find.h"
#include "api/key.h"
#include "generators/base/text.h"
#include "generators/draw/canvas.h"
#include "generators/model/bind.h"

#include <string.h>

static enum format find_format(struct job *job, const struct route_match *match,
                               const struct generator *generator) {
    if (!match->format)
        return match->route->format;
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (text_equal(formats[format].name, match->format) && format_suits(format, generator))
            return format;
    struct suggestion suggestion = {.wrong = match->format};
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (format_suits(format, generator))
            suggestion_add(job, &suggestion, formats[format].name);
    job_fail(job, FAILURE_NOT_FOUND, NULL, "%s", suggestion_message(job, &suggestion, "format"));
}

/* The version and the preset come first, since they decide what the other arguments mean. */
static void choose_generator(struct job *job, const struct route_match *match,
                             const struct arguments *arguments, struct request *request) {
    arguments_bind_one(job, arguments, OPTION_VERSION, &request->options);
    request->entry =
        catalog_find(job, request->catalog, match->generator, request->options.version);
    const struct generator *generator = request->entry->generator;
    if (request->route->kind == ROUTE_FIND && generator->search_count == 0)
        job_fail(job, FAILURE_NOT_FOUND, NULL,
                 "%s has nothing to find: find.json is for generators whose descriptor lists finds",
                 generator->name);
    if (!route_suits(request->route, generator))
        job_fail(job, FAILURE_NOT_FOUND, NULL, "%s is not endless: ask for /v1/%s.{format}",
                 generator->name, generator->name);
    request->format = find_format(job, match, generator);

    arguments_bind_one(job, arguments, OPTION_PRESET, &request->options);
    if (request->options.preset) {
        request->preset = catalog_find_preset(job, request->entry, request->options.preset);
        request->options.seed = request->preset->seed;
    }
}

static layer_set find_layers(struct job *job, const struct generator *generator, const char *name) {
    if (text_equal_ignoring_case(name, "all"))
        return generator_all_layers(generator);
    for (size_t i = 0; i < generator->layer_count; i++)
        if (text_equal_ignoring_case(name, generator->layers[i].name))
            return BIT(i);
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < generator->layer_count; i++)
        suggestion_add(job, &suggestion, generator->layers[i].name);
    job_fail(job, FAILURE_INVALID, "layers", "%s", suggestion_message(job, &suggestion, "layer"));
}

static layer_set first_that_suits(const struct generator *generator, layer_set layers,
                                  enum subject subject) {
    for (size_t i = 0; i < generator->layer_count; i++)
        if ((layers & BIT(i)) && format_subject_takes(subject, generator->layers[i].kind))
            return BIT(i);
    return 0;
}

static layer_set choose_layers(struct job *job, const struct request *request) {
    const struct generator *generator = request->entry->generator;
    const enum subject subject = request_has_style(request) ? styles[request->options.style].subject
                                                            : formats[request->format].subject;
    const struct value *names = request->options.layers.value;
    layer_set all = 0, first = 0;
    for (size_t i = 0; names && i < names->count; i++) {
        all |= find_layers(job, generator, names->items[i].text);
        first = first ? first : first_that_suits(generator, all, subject);
    }
    if (!names) {
        const bool own_map = request_has_style(request) && generator->painter.paint;
        all = own_map ? generator->painter.shows : generator_default_layers(generator);
        first = first_that_suits(generator, generator_all_layers(generator), subject);
    }
    if (!first)
        job_fail(job, FAILURE_INVALID, names ? "layers" : "style",
                 "this output holds one %s, and there is none among the layers %s",
                 layer_kind_name(subject == SUBJECT_ONE_FIELD ? LAYER_FIELD : LAYER_TILEMAP),
                 names ? "asked for" : text_format(job, "of %s", generator->name));
    return subject == SUBJECT_ALL_LAYERS ? all : first;
}

/* Features have no value at a point, so they are not generated for one. */
static layer_set choose_point_layers(struct job *job, const struct request *request) {
    const layer_set layers = choose_layers(job, request) &
                             ~generator_layers_of_kind(request->entry->generator, LAYER_FEATURES);
    if (!layers)
        bind_fail(job, place_of("layers"),
                  "must name a field or a tilemap, since features have no value at a point; a "
                  "window of one sample returns the features there");
    return layers;
}

static struct layer describe_first_layer(struct job *job, const struct order *order) {
    return generator_describe_layer(job, order->generator, order->parameters,
                                    (size_t)__builtin_ctz(order->layers));
}

static void check_palette_fits(struct job *job, const struct order *order) {
    const struct layer tilemap = describe_first_layer(job, order);
    if (tilemap.samples.type != SAMPLE_UINT8)
        bind_fail(job, place_of("style"), "indexed holds ids up to 255, and %s has larger ones",
                  tilemap.name);
}

static void settle_encoding(struct job *job, struct request *request) {
    const struct options *options = &request->options;
    if (request_gives(request, OPTION_RANGE) && !request_has_range(request))
        bind_fail(job, place_of("range"), "applies only to r16, and to png when style is grey16");
    if (request_gives(request, OPTION_SCALE) && !styles[options->style].picture)
        bind_fail(job, place_of("scale"), "applies only when style is map or hillshade");
    if (options->style == STYLE_INDEXED)
        check_palette_fits(job, &request->order);
    if (options->range.parsed) {
        request->range = *(const struct value_range *)options->range.parsed;
    } else if (request_has_range(request)) {
        const struct layer field = describe_first_layer(job, &request->order);
        request->range = (struct value_range){field.minimum, field.maximum};
    }
}

static void settle_output(struct job *job, struct request *request) {
    const bool point = request->route->kind == ROUTE_POINT;
    request->order.layers = point ? choose_point_layers(job, request) : choose_layers(job, request);
    request->order.wants_stats =
        !point && (request->format == FORMAT_JSON || request->format == FORMAT_CBOR);
    settle_encoding(job, request);
    extent_settle(job, request);
}

static bool url_pins_everything(const struct request *request, const struct arguments *arguments) {
    const struct options *options = &request->options;
    const bool picture = request->format == FORMAT_PNG && styles[options->style].picture;
    return request->route->kind != ROUTE_TILEJSON && arguments->body.count == 0 &&
           request_gives(request, OPTION_VERSION) && request->entry->generator->stable &&
           (!request->preset || !request->preset->from_file || strchr(options->preset, '@')) &&
           (!picture || options->look == CANVAS_LOOK);
}

static void bind_order(struct job *job, const struct arguments *arguments,
                       struct request *request) {
    const struct generator *generator = request->entry->generator;
    void *parameters =
        job_copy(job, request->preset ? request->preset->parameters : request->entry->defaults,
                 generator->parameters.size);
    request->given =
        arguments_bind(job, arguments, route_options(request->route, request->format, generator),
                       &request->options, &generator->parameters, parameters);
    if (generator->check)
        generator->check(job, parameters);

    request->order = (struct order){generator, parameters, .seed = request->options.seed};
    if (request->route->kind == ROUTE_FIND)
        find_settle(job, request);
    else
        settle_output(job, request);
    request->pinned = url_pins_everything(request, arguments);
}

void request_bind(struct job *job, const struct catalog *catalog, const struct request_input *input,
                  struct request *request) {
    const struct route *route = input->match.route;
    *request = (struct request){.catalog = catalog,
                                .route = route,
                                .format = route->format,
                                .base_url = input->base_url,
                                .options = catalog->default_options};
    const struct arguments arguments = arguments_gather(job, input);
    if (input->match.generator)
        choose_generator(job, &input->match, &arguments, request);
    if (input->match.generator && route_takes_parameters(route))
        bind_order(job, &arguments, request);
    else
        arguments_bind(job, &arguments, route->options, &request->options,
                       &(struct parameter_table){0}, NULL);
    request->key = key_of(request);
}

struct request request_for_chunk(struct job *job, const struct request *stream,
                                 struct chunk_position chunk) {
    struct request request = *stream;
    for (request.route = routes; request.route->kind != ROUTE_CHUNK;)
        request.route++;
    request.options.chunk = chunk;
    extent_settle(job, &request);
    request.key = key_of(&request);
    return request;
}

const char *request_media_type(const struct request *request) {
    return request->route->media_type ? request->route->media_type
                                      : formats[request->format].media_type;
}

const char *request_range_text(struct job *job, const struct request *request) {
    char low[TEXT_NUMBER_SIZE], high[TEXT_NUMBER_SIZE];
    return text_format(job, "%s,%s", text_from_number(request->range.low, low),
                       text_from_number(request->range.high, high));
}
