#include "api/preset_file.h"

#include "api/json_input.h"
#include "api/options.h"
#include "api/secret.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <string.h>

enum { MOST_NAMES = 32, SAFE_SEED_BITS = 48, SAFE_SEED_LENGTH = 16 };

static const struct parameter rows[] = {
    {"secret", PARAMETER_BOOLEAN(struct preset_content, secret)},
    {"layers", PARAMETER_LIST(struct preset_content, layers), BOUNDS(1, MOST_NAMES),
     .read = options_read_names},
    {"finds", PARAMETER_LIST(struct preset_content, finds), BOUNDS(0, MOST_NAMES),
     .read = options_read_names},
};

static const struct parameter_table terms = PARAMETER_TABLE(rows, struct preset_content);

struct reading {
    const char *text;
    size_t size;
    struct value document;
    struct preset_content content;
};

static void parse(struct job *job, void *context) {
    struct reading *reading = context;
    const struct place whole = {NULL, "it"};
    reading->document = json_input_read(job, reading->text, reading->size, whole);
    if (reading->document.kind != VALUE_OBJECT)
        bind_fail(job, whole, "must be an object, but is %s",
                  value_describe(job, &reading->document));
}

static bool is_short(const struct value *written, uint64_t seed) {
    return seed >> SAFE_SEED_BITS == 0 || -seed >> SAFE_SEED_BITS == 0 ||
           (written->kind == VALUE_TEXT && strlen(written->text) < SAFE_SEED_LENGTH);
}

static void bind_terms(struct job *job, void *context) {
    struct reading *reading = context;
    const struct value *seed = value_member(&reading->document, "seed");
    struct options options = {0};
    if (seed)
        bind_value(job, &options_table.rows[OPTION_SEED], seed, &options, place_of("seed"));
    reading->content.seed = options.seed;
    reading->content.short_seed = !seed || is_short(seed, options.seed);
    for (const struct parameter *row = rows; row < rows + COUNT_OF(rows); row++) {
        const struct value *value = value_member(&reading->document, row->name);
        if (value)
            bind_value(job, row, value, &reading->content, place_of(row->name));
    }
}

/* Where the parser and the binder start to quote their input. */
static void cut_quotation(char *detail) {
    static const char *const openings[] = {" near '", ", but is "};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        char *quotation = strstr(detail, openings[i]);
        if (quotation)
            *quotation = '\0';
    }
}

/* It is not yet known whether the file is secret, so the bare word is reason enough. */
static void read_discreetly(struct job *job, void (*step)(struct job *, void *),
                            struct reading *reading) {
    if (job_try(job, step, reading))
        return;
    struct failure failure = job->failure;
    if (strcasestr(text_copy(job, reading->text, reading->size), "secret"))
        cut_quotation(failure.detail);
    job_rethrow(job, &failure);
}

static void check_terms(struct job *job, const struct preset_content *content, bool has_seed) {
    if (content->secret && !has_seed)
        bind_fail(job, place_of("secret"), "needs a seed to keep secret");
    if (content->secret && !content->layers.value)
        bind_fail(job, place_of("secret"), "needs layers: the list of those that clients may have");
    if (!content->secret && (content->layers.value || content->finds.value))
        bind_fail(job, place_of(content->layers.value ? "layers" : "finds"),
                  "belongs in a preset only with \"secret\": true");
}

static struct value parameters_in(struct job *job, const struct value *document) {
    const option_set of_requests =
        (OPTION_BIT(options_table.count) - 1) & ~(OPTION(WIDTH) | OPTION(HEIGHT));
    struct value parameters = VALUE_EMPTY_OBJECT;
    for (size_t i = 0; i < document->count; i++) {
        const char *name = document->items[i].name;
        if (text_equal(name, "seed") || parameter_find(&terms, name))
            continue;
        if (text_equal_ignoring_case(name, "secret"))
            bind_fail(job, place_of(name), "must be written \"secret\"");
        if (options_find(of_requests, name))
            bind_fail(
                job, place_of(name),
                "belongs in a request; a preset holds the generator's own parameters and seed");
        value_add(job, &parameters, name, document->items[i]);
    }
    return parameters;
}

struct preset_content preset_file_read(struct job *job, const char *text, size_t size) {
    struct reading reading = {text, .size = size};
    read_discreetly(job, parse, &reading);
    read_discreetly(job, bind_terms, &reading);
    struct preset_content content = reading.content;
    content.parameters = parameters_in(job, &reading.document);
    check_terms(job, &content, value_member(&reading.document, "seed"));
    content.digest = content.secret ? secret_digest(digest_of(text, size)) : digest_of(text, size);
    return content;
}
