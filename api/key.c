#include "api/key.h"

#include "api/release.h"
#include "api/secret.h"
#include "generators/draw/canvas.h"

/* A version fixes its defaults, so only what differs from them counts. The whole table is walked:
 * a parameter cannot be added without joining the key. */
static void add_parameters(struct digester *digester, const struct request *request, bool secret) {
    const struct parameter_table *table = &request->order.generator->parameters;
    const void *parameters = request->order.parameters;
    for (size_t i = 0; i < table->count; i++) {
        const struct parameter *row = &table->rows[i];
        if ((!secret || row->of_window) &&
            !parameter_equal(row, parameters, request->entry->defaults) &&
            parameter_applies(table, row, parameters)) {
            digester_add_integer(digester, (int64_t)i);
            parameter_digest(row, parameters, digester);
        }
    }
    digester_add_integer(digester, -1);
}

/* A reply that repeats its parameters does so in terms of the preset. */
static void add_preset(struct digester *digester, const struct preset *preset) {
    digester_add_text(digester, preset ? preset->name : "");
    if (preset && preset->from_file)
        digester_add(digester, &preset->file_digest, DIGEST_SIZE);
}

/* A secret preset's digest stands for its seed and the parameters that it fixes. Its keys are thus
 * never those of a request that spells these out, and an ETag or a cache hit confirms no guess. */
static void add_origin(struct digester *digester, const struct request *request) {
    const bool secret = secret_guards(request->order.generator);
    digester_add_integer(digester, secret);
    if (!secret)
        digester_add_integer(digester, (int64_t)request->order.seed);
    add_parameters(digester, request, secret);
    if (secret || (request->order.wants_stats && request->options.echo))
        add_preset(digester, request->preset);
}

/* All that the output reads, but for `look`, which changes nothing, and for those in add_order. */
static void add_output_options(struct digester *digester, const struct request *request) {
    const option_set others = OPTION(LOOK) | OPTION(RANGE) | OPTION(SCALE) | OPTION(ECHO);
    for (option_set rest = request->output->options & ~others; rest; rest &= rest - 1)
        parameter_digest(&options_table.rows[__builtin_ctzll(rest)], &request->options, digester);
}

static void add_order(struct digester *digester, const struct request *request) {
    const struct order *order = &request->order;
    const int64_t numbers[] = {order->window.x,
                               order->window.y,
                               (int64_t)order->window.width,
                               (int64_t)order->window.height,
                               order->window.step,
                               order->layers,
                               request->content,
                               request->options.style,
                               (int64_t)request->scale,
                               request->joins_neighbors,
                               request->options.seeds,
                               request->options.echo};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        digester_add_integer(digester, numbers[i]);
    digester_add_number(digester, request->range.low);
    digester_add_number(digester, request->range.high);
    add_output_options(digester, request);
    add_origin(digester, request);
}

static void add_search(struct digester *digester, const struct request *request) {
    const struct search *search = &request->search;
    digester_add_text(digester, request->finder->name);
    digester_add_text(digester, search->entry ? search->entry->name : "");
    digester_add_integer(digester, search->x);
    digester_add_integer(digester, search->y);
    digester_add_integer(digester, (int64_t)search->limit);
}

struct digest key_of(const struct request *request) {
    /* A chunk and a tile are windows by other names. */
    const enum route_kind route = request->route->kind;
    const enum route_kind kind = route == ROUTE_CHUNK || route == ROUTE_TILE ? ROUTE_WINDOW : route;

    struct digester digester;
    digester_start(&digester);
    digester_add_text(&digester, WORLDSEED_RELEASE);
    digester_add_integer(&digester, CANVAS_LOOK);
    digester_add_integer(&digester, kind);
    if (request->entry) {
        digester_add_text(&digester, request->entry->generator->name);
        digester_add_integer(&digester, request->entry->generator->version);
    }
    if (request->entry && route_takes_parameters(request->route))
        add_order(&digester, request);
    else
        digester_add(&digester, &request->catalog->presets_digest, DIGEST_SIZE);
    if (request->finder)
        add_search(&digester, request);
    if (route_has_links(request->route))
        digester_add_text(&digester, request->base_url);
    return digester_finish(&digester);
}
