/* A JSON body, on the line after a path. */
#include "api/json_input.h"
#include "generators/base/text.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/drafts.h"

#include <math.h>

static const struct place the_body = {NULL, "the body"};

/* Against jansson's own tree, or NULL where it has none. */
static void check_tree(const struct value *value, json_t *json, int depth) {
    const bool object = value->kind == VALUE_OBJECT;
    CHECK(depth < JOB_USUAL_NESTING || (!object && value->kind != VALUE_ARRAY), "%d deep", depth);
    CHECK(!json || value->count == json_array_size(json) + json_object_size(json), "items");
    if (value->kind == VALUE_TEXT && json)
        CHECK(json_is_string(json) && text_equal(value->text, json_string_value(json)), "text");
    if (value->kind == VALUE_INTEGER && json)
        CHECK(json_is_number(json) && (double)value->integer == json_number_value(json), "integer");
    if (value->kind == VALUE_NUMBER)
        CHECK((!json || value->number == json_number_value(json)) && isfinite(value->number) &&
                  (value->number != floor(value->number) || fabs(value->number) >= 0x1p53),
              "%.17g", value->number);
    for (size_t i = 0; i < value->count; i++) {
        const struct value *item = &value->items[i];
        CHECK(!object || i == 0 || strcmp(item[-1].name, item->name) < 0, "%s", item->name);
        json_t *own = object ? json_object_get(json, item->name) : json_array_get(json, i);
        CHECK(own || !json, "item %zu", i);
        check_tree(item, own, depth + 1);
    }
}

struct reading {
    struct input input;
    struct value value;
};

static void read_body(struct job *job, void *context) {
    struct reading *reading = context;
    reading->value = json_input_read(job, reading->input.bytes, reading->input.size, the_body);
}

/* We take more than jansson does, and refuse of what it takes only what nests too deep. */
static void check_reading(struct job *job, struct input input) {
    const size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
    json_t *json = fuzz_keep_json(job, json_loadb(input.bytes, input.size, flags, NULL));
    struct reading reading = {.input = input};
    if (!job_try(job, read_body, &reading)) {
        CHECK(!json || strstr(job->failure.detail, "nests deeper"), "%s", job->failure.detail);
        return;
    }
    check_tree(&reading.value, json, 0);
    const char *written = fuzz_write_json(job, &reading.value);
    fuzz_forbid_failure(written);
    json_input_read(job, written, strlen(written), the_body);
    fuzz_allow_failure();
}

static void run(struct job *job, struct input input) {
    const char *path = fuzz_take_line(job, &input);
    check_reading(job, input);
    const struct request request = binding_bind(job, path, NULL, input);
    binding_check(job, &request);
}

static void sow(struct job *job, struct corpus *corpus) {
    static const char *const bodies[] = {
        TEXT_BYTE_ORDER_MARK " {\"seed\": 18446744073709551615, \"x\": -6.4e1}\r\n",
        "{\"seed\": \"\\ud83c\\udf0d \\\"\", \"y\": \"64\", \"_\": null, \"echo\": \"No\"}",
        "{\"x\": {\"a\": 1, \"a\": -9223372036854775809}}", "seed=1&x=2"};
    const struct draft_list drafts = drafts_of_catalog(job);
    for (size_t i = 0; i < drafts.count; i++) {
        const struct draft draft = draft_vary(job, drafts.items[i], i);
        corpus_add_text(corpus, "%s", draft_write(job, &draft));
    }
    const char *path = text_format(job, "/v1/%s.json", drafts.items->entry->generator->name);
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        corpus_add_text(corpus, "%s\n%s", path, bodies[i]);
    const char *deepest = "0";
    for (int depth = 1; depth < JOB_USUAL_NESTING; depth++)
        deepest = text_format(job, "[%s]", deepest);
    corpus_add_text(corpus, "%s\n{\"x\":%s}", path, deepest);
    corpus_add_text(corpus, "%s\n{\"x\":[%s]}", path, deepest);
    corpus_add_tables(corpus, "\"%s\":");
    corpus_add_words(corpus, "null|true|false|[]|{}|\"\"|\\u0000|\\ud800|\\n|1e999|1e-320|-0.0|,0|"
                             "9223372036854775808|9007199254740993|\"#fff\"|" TEXT_BYTE_ORDER_MARK);
}

FUZZ_TARGET(.run = run, .sow = sow)
