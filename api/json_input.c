#include "api/json_input.h"

#include "generators/base/sort.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

struct source {
    const char *text;
    size_t size;
};

void json_input_prepare(void) {
    json_object_seed(0);
}

/* jansson's tree is several times the size of ours, and goes as soon as ours is made. */
struct parsed {
    json_t *document;
};

static void release(void *context) {
    struct parsed *parsed = context;
    json_decref(parsed->document);
    parsed->document = NULL;
}

static bool name_before(const void *a, const void *b) {
    return strcmp(((const struct value *)a)->name, ((const struct value *)b)->name) < 0;
}

static struct value convert(struct job *job, json_t *json, int depth, struct place place);

static struct value convert_container(struct job *job, json_t *json, int depth,
                                      struct place place) {
    const int limit = job->host->nesting_limit ? job->host->nesting_limit : JOB_USUAL_NESTING;
    if (depth >= limit)
        bind_fail(job, place, "nests deeper than %d levels, which is all that --max-nesting allows",
                  limit);
    const bool object = json_is_object(json);
    const size_t count = object ? json_object_size(json) : json_array_size(json);
    struct value *items = JOB_ARRAY(job, struct value, count);
    void *member = object ? json_object_iter(json) : NULL;
    for (size_t i = 0; i < count && !object; i++)
        items[i] = convert(job, json_array_get(json, i), depth + 1, place);
    for (size_t i = 0; member; i++, member = json_object_iter_next(json, member)) {
        const char *key = json_object_iter_key(member);
        const char *name = text_copy(job, key, strlen(key));
        items[i] = convert(job, json_object_iter_value(member), depth + 1,
                           place.parameter ? place : place_of(name));
        items[i].name = name;
    }
    if (object)
        sort_stable(job, items, count, sizeof *items, name_before);
    return (struct value){object ? VALUE_OBJECT : VALUE_ARRAY, .count = count, .items = items};
}

static struct value convert(struct job *job, json_t *json, int depth, struct place place) {
    if (json_is_object(json) || json_is_array(json))
        return convert_container(job, json, depth, place);
    if (json_is_string(json))
        return VALUE_OF_TEXT(text_copy(job, json_string_value(json), json_string_length(json)));
    if (json_is_boolean(json))
        return VALUE_OF_BOOLEAN(json_is_true(json));
    if (json_is_integer(json))
        return VALUE_OF_INTEGER(json_integer_value(json));
    if (json_is_null(json))
        return (struct value){.kind = VALUE_NULL};
    const double number = json_real_value(json);
    return number == floor(number) && fabs(number) < 0x1p53 ? VALUE_OF_INTEGER((int64_t)number)
                                                            : VALUE_OF_NUMBER(number);
}

/* The length of the string, the number or the one other byte at which the text stands. */
static size_t token_length(const char *text, size_t size) {
    size_t length = 1;
    if (*text == '"') {
        for (; length < size && text[length] != '"'; length++)
            length += text[length] == '\\';
        return size_minimum(length + 1, size);
    }
    while (length < size && text[length] && strchr("0123456789+-.eE", text[length]) &&
           strchr("0123456789-", *text))
        length++;
    return length;
}

static bool is_huge_integer(const char *token, size_t length) {
    const size_t sign = *token == '-', digits = length - sign;
    for (size_t i = sign; i < length; i++)
        if (token[i] < '0' || token[i] > '9')
            return false;
    const char *most = sign ? "9223372036854775808" : "9223372036854775807";
    return digits > strlen(most) ||
           (digits == strlen(most) && memcmp(token + sign, most, digits) > 0);
}

/* jansson refuses a whole document for one integer of 2^63 or more, which is a valid seed. As a
 * string the number reaches its parameter, which takes it or says why not. */
static struct source quote_huge_integers(struct job *job, struct source source) {
    enum { BYTES_A_QUOTE = 9 }; /* at least: such an integer has 19 digits */
    char *text = JOB_ARRAY(job, char, source.size + source.size / BYTES_A_QUOTE), *next = text;
    for (size_t done = 0, length; done < source.size; done += length) {
        length = token_length(source.text + done, source.size - done);
        const bool huge = is_huge_integer(source.text + done, length);
        if (huge)
            *next++ = '"';
        next = (char *)memcpy(next, source.text + done, length) + length;
        if (huge)
            *next++ = '"';
    }
    return (struct source){text, (size_t)(next - text)};
}

/* The name of the top-level member in which the first `end` bytes stop, or NULL. */
static const char *member_before(struct job *job, const char *text, size_t end) {
    const char *name = NULL;
    size_t length = 0;
    int depth = 0;
    bool expects_name = false;
    for (size_t i = 0; i < end; i++) {
        depth += (text[i] == '{' || text[i] == '[') - (text[i] == '}' || text[i] == ']');
        expects_name |= depth == 1 && (text[i] == '{' || text[i] == ',');
        if (text[i] != '"')
            continue;
        const size_t start = ++i;
        for (; i < end && text[i] != '"'; i++)
            i += text[i] == '\\';
        if (expects_name && i < end) {
            name = text + start;
            length = i - start;
        }
        expects_name = false;
    }
    return name ? text_copy(job, name, length) : NULL;
}

static _Noreturn void refuse(struct job *job, struct source source, const json_error_t *error,
                             struct place place) {
    const enum json_error_code code = json_error_code(error);
    if (code == json_error_out_of_memory)
        job_require_memory(job, NULL);
    if (!place.parameter &&
        (code == json_error_duplicate_key || code == json_error_numeric_overflow))
        place.parameter = member_before(job, source.text, (size_t)error->position);
    if (code == json_error_premature_end_of_input && source.size > 0 &&
        source.text[source.size - 1] == '"')
        bind_fail(job, place, "is not valid JSON: it ends in a string. In a URL, write # as %%23");
    if (source.size >= 2 && memchr(source.text, '\0', size_minimum(source.size, 4)))
        bind_fail(job, place, "seems to be UTF-16; save it as UTF-8");
    bind_fail(job, place, "is not valid JSON at line %d, column %d: %s", error->line, error->column,
              code == json_error_null_character ? "a string holds \\u0000" : error->text);
}

struct value json_input_read(struct job *job, const char *text, size_t size, struct place place) {
    const size_t mark = size >= 3 && memcmp(text, TEXT_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    struct source source = {text + mark, size - mark};
    struct parsed *parsed = JOB_NEW(job, struct parsed);
    job_defer(job, release, parsed);
    json_error_t error;
    const size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
    parsed->document = json_loadb(source.text, source.size, flags, &error);
    if (!parsed->document && json_error_code(&error) == json_error_numeric_overflow) {
        source = quote_huge_integers(job, source);
        parsed->document = json_loadb(source.text, source.size, flags, &error);
    }
    if (!parsed->document)
        refuse(job, source, &error, place);
    const struct value value = convert(job, parsed->document, 0, place);
    release(parsed);
    return value;
}
