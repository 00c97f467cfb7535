#include "tests/fuzz/fuzz.h"

#include "api/encode/json.h"
#include "generators/base/text.h"

const char *fuzz_text(struct job *job, struct input input) {
    return text_copy(job, input.bytes, strnlen(input.bytes, input.size));
}

const char *fuzz_take_line(struct job *job, struct input *input) {
    const char *end = memchr(input->bytes, '\n', input->size);
    const struct input line = {input->bytes, end ? (size_t)(end - input->bytes) : input->size};
    input->bytes += line.size + (end != NULL);
    input->size -= line.size + (end != NULL);
    return fuzz_text(job, line);
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *fuzz_keep_json(struct job *job, json_t *json) {
    job_defer(job, release_json, json);
    return json;
}

json_t *fuzz_parse_json(struct job *job, const void *bytes, size_t size) {
    json_error_t error;
    json_t *json = json_loadb(bytes, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    CHECK(json, "%s in %.*s", error.text, (int)size_minimum(size, 600), (const char *)bytes);
    return fuzz_keep_json(job, json);
}

const char *fuzz_write_json(struct job *job, const struct value *value) {
    struct buffer *out = buffer_create(job);
    json_write(out, value);
    return buffer_text(out);
}

static struct digest digest_value(const struct value *value) {
    struct digester digester;
    digester_start(&digester);
    value_digest(value, &digester);
    return digester_finish(&digester);
}

bool fuzz_values_equal(const struct value *a, const struct value *b) {
    const struct digest first = digest_value(a), second = digest_value(b);
    return digest_equal(&first, &second);
}
