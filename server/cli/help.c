#include "server/cli/help.h"

#include "api/encode/json.h"
#include "api/secret.h"
#include "api/url.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "server/files.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 80, INDENT = 6, LONGEST_INLINE_DEFAULT = 40 };

static void write_wrapped(struct buffer *out, const char *text) {
    for (size_t column = 0; *text;) {
        const size_t length = strcspn(text, " ");
        if (column > 0 && column + 1 + length > LINE_WIDTH) {
            buffer_append_text(out, "\n");
            column = 0;
        }
        const int gap = column ? 1 : INDENT;
        buffer_append_format(out, "%*s%.*s", gap, "", (int)length, text);
        column += (size_t)gap + length;
        text += length + (text[length] == ' ');
    }
    buffer_append_text(out, "\n");
}

/* A bar would end a cell of a Markdown table, and stars and brackets are markup. */
static void write_cell(struct buffer *out, const char *text) {
    buffer_append_text(out, " ");
    for (; *text; text++) {
        if (strchr("|*[", *text))
            buffer_append_text(out, "\\");
        buffer_append(out, text, 1);
    }
    buffer_append_text(out, " |");
}

static const char *as_json(struct job *job, const struct value *value) {
    struct buffer *json = buffer_create(job);
    json_write(json, value);
    return buffer_text(json);
}

/* NULL if it has none, or if that is a table too long for one line. */
static const char *short_default(struct job *job, const struct parameter *row) {
    if (!row->fallback)
        return NULL;
    const char *text =
        row->fallback->kind == VALUE_TEXT ? row->fallback->text : as_json(job, row->fallback);
    return strlen(text) <= LONGEST_INLINE_DEFAULT ? text : NULL;
}

static void write_parameter(struct buffer *out, enum help_style style,
                            const struct parameter_table *table, const struct parameter *row) {
    struct job *job = out->job;
    const char *fallback = short_default(job, row);
    const char *values = parameter_expectation(job, row), *meaning = row->description;
    if (row->unit)
        values = text_format(job, "%s (%s)", values, row->unit);
    if (row->when.name)
        meaning =
            text_format(job, "%s Only when %s.", meaning, parameter_condition(job, table, row));

    if (style == HELP_TERMINAL) {
        buffer_append_format(out, "  --%s%s\n", row->name,
                             fallback ? text_format(job, " (default: %s)", fallback) : "");
        write_wrapped(out, text_format(job, "%s Takes %s.", meaning, values));
        return;
    }
    buffer_append_format(out, "| `%s` |", row->name);
    write_cell(out, fallback ? fallback : row->fallback ? "see below" : "");
    write_cell(out, values);
    write_cell(out, meaning);
    buffer_append_text(out, "\n");
}

static void write_long_default(struct buffer *out, const struct parameter *row) {
    const struct value *items = row->fallback;
    buffer_append_format(out, "\nThe default `%s`:\n\n```json\n", row->name);
    if (items->kind == VALUE_ARRAY && items->items[0].kind == VALUE_OBJECT)
        for (size_t i = 0; i < items->count; i++)
            buffer_append_format(out, "%s%s%s", i ? " " : "[", as_json(out->job, &items->items[i]),
                                 i + 1 < items->count ? ",\n" : "]");
    else
        json_write(out, items);
    buffer_append_text(out, "\n```\n");
}

void help_write_parameters(struct buffer *out, enum help_style style,
                           const struct parameter_table *table, uint64_t rows) {
    if (style == HELP_MARKDOWN)
        buffer_append_text(out,
                           "| name | default | takes | meaning |\n| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < table->count; i++)
        if (rows >> i & 1)
            write_parameter(out, style, table, &table->rows[i]);
    for (size_t i = 0; style == HELP_MARKDOWN && i < table->count; i++)
        if ((rows >> i & 1) && table->rows[i].fallback && !short_default(out->job, &table->rows[i]))
            write_long_default(out, &table->rows[i]);
}

static void write_heading(struct buffer *out, enum help_style style, const char *title) {
    buffer_append_format(out, style == HELP_MARKDOWN ? "\n### %s\n\n" : "\n%s:\n", title);
}

static void write_entry(struct buffer *out, enum help_style style, const char *name,
                        const char *text) {
    buffer_append_format(out, style == HELP_MARKDOWN ? "- `%s`%s\n" : "  %s%s\n", name, text);
}

static void write_layers(struct buffer *out, enum help_style style,
                         const struct generator *generator) {
    struct job *job = out->job;
    write_heading(out, style, "Layers");
    for (size_t i = 0; i < generator->layer_count; i++) {
        const struct layer_definition *layer = &generator->layers[i];
        const char *steps =
            layer->max_step ? text_format(job, ", up to step %" PRId64, layer->max_step) : "";
        write_entry(out, style, layer->name,
                    text_format(job, " (%s%s%s): %s", layer_kind_name(layer->kind), steps,
                                layer->on_request ? ", on request" : "", layer->description));
    }
}

static void write_finds(struct buffer *out, enum help_style style,
                        const struct generator *generator) {
    if (generator->search_count > 0)
        write_heading(out, style, "Finds");
    for (size_t i = 0; i < generator->search_count; i++) {
        const struct search_definition *search = &generator->searches[i];
        write_entry(out, style,
                    text_format(out->job, "%s%s", search->name, search->by_legend ? ":NAME" : ""),
                    text_format(out->job, ": %s", search->description));
    }
}

static void write_examples(struct buffer *out, enum help_style style,
                           const struct generator *generator) {
    write_heading(out, style, "Examples");
    for (size_t i = 0; i < generator->examples->count; i++) {
        const struct value *example = &generator->examples->items[i];
        struct buffer *query = buffer_create(out->job);
        url_write_query(query, value_member(example, "params"));
        buffer_append_format(
            out, style == HELP_MARKDOWN ? "- %s: `/v1/%s.png?%s`\n" : "  %s\n      /v1/%s.png?%s\n",
            value_member(example, "title")->text, generator->name, buffer_text(query));
    }
}

void help_write_generator(struct buffer *out, enum help_style style,
                          const struct catalog_entry *entry) {
    struct job *job = out->job;
    const struct generator *generator = entry->generator;
    buffer_append_format(out, style == HELP_MARKDOWN ? "## %s\n\n%s\n" : "%s: %s\n",
                         generator->name, generator->summary);
    buffer_append_format(out, "Version %d%s", generator->version,
                         generator->stable ? "" : ", a preview");
    if (generator->endless)
        buffer_append_format(out, "; endless, with steps up to %" PRId64, generator->max_step);
    const char *presets = "";
    for (const struct preset *preset = entry->presets; preset; preset = preset->next)
        presets = text_list_add(job, presets,
                                text_format(job, "%s%s", catalog_pinned_name(job, preset),
                                            secret_guards(preset->generator) ? " (secret)" : ""));
    buffer_append_format(out, ".\nPresets: %s.\n", *presets ? presets : "none");

    write_layers(out, style, generator);
    write_finds(out, style, generator);
    write_heading(out, style, "Parameters");
    help_write_parameters(out, style, &generator->parameters, UINT64_MAX);
    write_examples(out, style, generator);
}

void help_refuse_flags(struct job *job, const struct value *flags,
                       const struct parameter_table *table, const char *const *others) {
    if (flags->count == 0)
        return;
    struct suggestion suggestion = {.wrong = text_format(job, "--%s", flags->items[0].name)};
    for (size_t i = 0; i < table->count; i++)
        suggestion_add(job, &suggestion, text_format(job, "--%s", table->rows[i].name));
    for (; *others; others++)
        suggestion_add(job, &suggestion, *others);
    job_fail(job, FAILURE_INVALID, NULL, "%s", suggestion_message(job, &suggestion, "flag"));
}

void help_print(struct buffer *text) {
    file_write(text->job, "-", (struct blob){text->bytes, text->size});
}
