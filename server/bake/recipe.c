#include "server/bake/recipe.h"

#include "api/channels.h"
#include "api/encode/json.h"
#include "api/json_input.h"
#include "api/result.h"
#include "api/secret.h"
#include "api/selection.h"
#include "generators/base/text.h"

#include <string.h>

enum { LONGEST_INLINE_VALUE = 160 }; /* in bytes of JSON; a longer one is given by its digest */

const char *const recipe_members[] = {"generator", "version", "seed",  "format", "params",
                                      "grid",      "tiles",   "range", NULL};

static const char *as_json(struct job *job, const struct value *value) {
    struct buffer *text = buffer_create(job);
    json_write(text, value);
    return buffer_text(text);
}

/* As it will be when it is read from a lock. */
static struct value canonical(struct job *job, const struct value *value) {
    const char *text = as_json(job, value);
    return json_input_read(job, text, strlen(text), (struct place){"params", "a parameter"});
}

static struct value abridge(struct job *job, const struct value *value) {
    const struct job_mark mark = job_mark(job);
    const struct value sorted = canonical(job, value);
    const char *text = as_json(job, &sorted);
    const size_t length = strlen(text);
    const struct digest digest = digest_of(text, length);
    job_rewind(job, mark);
    if (length <= LONGEST_INLINE_VALUE)
        return *value;
    char digits[DIGEST_HEX_LENGTH + 1];
    digest_hex(&digest, DIGEST_HEX_LENGTH, digits);
    return VALUE_OF_TEXT(text_format(job, "sha256:%s", digits));
}

/* Null if it is as good as leaving them out. What a picture shows by default, and what `all` is,
 * may grow from release to release, so neither is taken for the layers that it stands for today. */
static struct value describe_layers(struct job *job, const struct request *request) {
    const struct value *names = request->options.layers.value;
    const enum subject subject = request->output->subject;
    const bool one = subject == SUBJECT_ONE_FIELD || subject == SUBJECT_ONE_TILEMAP ||
                     subject == SUBJECT_ONE_TILEMAP_OR_RECORDS;
    for (size_t i = 0; names && !one && i < names->count; i++)
        if (text_equal_ignoring_case(names->items[i].text, "all"))
            return VALUE_OF_ITEMS(job, VALUE_OF_TEXT("all"));
    struct request unnamed = *request;
    unnamed.options.layers.value = NULL;
    const bool may_grow = !one && (request->output->picture || subject == SUBJECT_FEATURES);
    if (!names || (!may_grow && selection_choose(job, &unnamed) == request->order.layers))
        return (struct value){.kind = VALUE_NULL};
    return result_layer_names(job, request->order.generator, request->order.layers);
}

static bool has_default_entries(struct job *job, const struct request *request) {
    if (request->mask.channel_count == 0)
        return false;
    const struct layer tilemap = request_describe_subject(job, request);
    const struct mask usual = channels_find(job, &tilemap, NULL);
    return memcmp(usual.channels, request->mask.channels, tilemap.legend.count) == 0;
}

static struct value describe_params(struct job *job, const struct request *request) {
    const option_set left_out = OPTION(SEED) | OPTION(VERSION) | OPTION(PRESET) | OPTION(RANGE) |
                                OPTION(ZOOM) | OPTION(TILE_X) | OPTION(TILE_Y) | OPTION(LAYERS) |
                                OPTION(LOOK) |
                                (has_default_entries(job, request) ? OPTION(ENTRIES) : 0);
    struct value changed = VALUE_EMPTY_OBJECT, params = VALUE_EMPTY_OBJECT;
    result_add_changed_parameters(job, request, &changed);
    for (size_t i = 0; i < options_table.count; i++) {
        const struct parameter *row = &options_table.rows[i];
        if ((request->given & ~left_out & OPTION_BIT(i)) &&
            !parameter_equal(row, &request->options, &request->catalog->default_options))
            value_add(job, &changed, row->name, parameter_value(job, row, &request->options));
    }
    for (size_t i = 0; i < changed.count; i++)
        value_add(job, &params, changed.items[i].name, abridge(job, &changed.items[i]));
    const struct value layers = describe_layers(job, request);
    if (layers.kind != VALUE_NULL)
        value_add(job, &params, "layers", layers);
    if (request->preset)
        value_add(job, &params, "preset", VALUE_OF_TEXT(catalog_pinned_name(job, request->preset)));
    return params;
}

static struct value describe_pyramid(struct job *job, const struct pyramid *tiles) {
    const struct region *region = &tiles->region;
    return VALUE_OF_MEMBERS(
        job, {"min_zoom", VALUE_OF_INTEGER(tiles->min_zoom)},
        {"max_zoom", VALUE_OF_INTEGER(tiles->max_zoom)},
        {"region", VALUE_OF_MEMBERS(job, {"x", VALUE_OF_INTEGER(region->x)},
                                    {"y", VALUE_OF_INTEGER(region->y)},
                                    {"width", VALUE_OF_INTEGER(region->width)},
                                    {"height", VALUE_OF_INTEGER(region->height)})});
}

struct value recipe_of(struct job *job, const struct asset *asset) {
    const struct request *request = &asset->request;
    const struct generator *generator = request->order.generator;
    const struct grid *grid = asset->entry->grid;
    struct value recipe = VALUE_OF_MEMBERS(job, {"generator", VALUE_OF_TEXT(generator->name)},
                                           {"version", VALUE_OF_INTEGER(generator->version)},
                                           {"format", VALUE_OF_TEXT(formats[request->format].name)},
                                           {"params", describe_params(job, request)});
    secret_add_seed(job, &request->order, &recipe);
    if (grid)
        value_add(job, &recipe, "grid",
                  VALUE_OF_MEMBERS(job, {"columns", VALUE_OF_INTEGER(grid->columns)},
                                   {"rows", VALUE_OF_INTEGER(grid->rows)}));
    if (asset->entry->tiles)
        value_add(job, &recipe, "tiles", describe_pyramid(job, asset->entry->tiles));
    if (request_has_range(request))
        value_add(job, &recipe, "range",
                  VALUE_OF_ITEMS(job, VALUE_OF_NUMBER(request->range.low),
                                 VALUE_OF_NUMBER(request->range.high)));
    return canonical(job, &recipe);
}

static bool same_value(const struct value *a, const struct value *b) {
    if (!a || !b)
        return a == b;
    struct digester first, second;
    digester_start(&first);
    digester_start(&second);
    value_digest(a, &first);
    value_digest(b, &second);
    const struct digest digests[] = {digester_finish(&first), digester_finish(&second)};
    return digest_equal(&digests[0], &digests[1]);
}

static const char *add_differing_params(struct job *job, const char *list, const struct value *a,
                                        const struct value *b) {
    for (size_t i = 0; i < a->count; i++)
        if (!same_value(&a->items[i], value_member(b, a->items[i].name)))
            list = text_list_add(job, list, text_format(job, "params.%s", a->items[i].name));
    for (size_t i = 0; i < b->count; i++)
        if (!value_member(a, b->items[i].name))
            list = text_list_add(job, list, text_format(job, "params.%s", b->items[i].name));
    return list;
}

const char *recipe_differences(struct job *job, const struct value *a, const struct value *b) {
    const char *list = "";
    for (const char *const *name = recipe_members; *name; name++) {
        const struct value *first = value_member(a, *name), *second = value_member(b, *name);
        if (text_equal(*name, "params"))
            list = add_differing_params(job, list, first, second);
        else if (!same_value(first, second))
            list = text_list_add(job, list, *name);
    }
    return list;
}
