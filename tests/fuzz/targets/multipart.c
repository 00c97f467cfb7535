/* A form, after a line with its path and one with its Content-Type. */
#include "api/multipart.h"

#include "generators/base/text.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/drafts.h"
#include "tests/fuzz/png_file.h"

#define BOUNDARY "-- 5f'(z)"
#define FORM_TYPE "multipart/form-data; charset=utf-8; boundary=\"" BOUNDARY "\""

static void append_part(struct buffer *form, const char *name, bool as_file, const void *content,
                        size_t size) {
    buffer_append_format(form, "--" BOUNDARY "\r\n%s; name=\"%s\"\r\n\r\n",
                         as_file ? "Content-Type: text/plain\r\ncontent-disposition: form-data; "
                                   "filename=\"a; name=b\""
                                 : "Content-Disposition: form-data",
                         name);
    buffer_append(form, content, size);
    buffer_append_text(form, "\r\n");
}

/* Whatever a part holds comes out as it went in, and leaves its neighbours alone. */
static void check_carried(struct job *job, struct input content, bool as_file) {
    const char *text = text_copy(job, content.bytes, content.size);
    if (text_valid_length(text) != content.size || strstr(text, "--" BOUNDARY) || !*text)
        return;
    struct buffer *form = buffer_create(job);
    append_part(form, "before", false, "", 0);
    append_part(form, "content", as_file, text, content.size);
    append_part(form, "after", false, "\r\n", 2);
    buffer_append_text(form, "--" BOUNDARY "--");
    struct value parts = VALUE_EMPTY_OBJECT;
    fuzz_forbid_failure("a sound form");
    multipart_read(job, FORM_TYPE, job_copy(job, form->bytes, form->size), form->size, &parts);
    fuzz_allow_failure();
    const struct value expected = VALUE_OF_MEMBERS(job, {"before", VALUE_OF_TEXT("")},
                                                   {"content", VALUE_OF_TEXT(text_skip_mark(text))},
                                                   {"after", VALUE_OF_TEXT("\r\n")});
    CHECK(fuzz_values_equal(&parts, &expected), "%s", fuzz_write_json(job, &parts));
}

static void run(struct job *job, struct input input) {
    const char *path = fuzz_take_line(job, &input);
    check_carried(job, (struct input){path, strlen(path)}, input.size % 2);
    const char *type = fuzz_take_line(job, &input);
    check_carried(job, input, input.size % 2);
    if (multipart_is_form(type, input.bytes, input.size)) {
        struct value parts = VALUE_EMPTY_OBJECT;
        multipart_read(job, type, input.bytes, input.size, &parts);
        for (size_t i = 0; i < parts.count; i++) {
            const struct value *part = &parts.items[i];
            CHECK(fuzz_keep_json(job, json_pack("[ss]", part->name, part->text)), "%s", part->name);
        }
    }
    const struct request request = binding_bind(job, path, type, input);
    binding_check(job, &request);
}

static void add_form(struct job *job, struct corpus *corpus, const struct draft *draft) {
    const struct value arguments = draft_arguments(job, draft);
    const struct parameter_table *table = &draft->entry->generator->parameters;
    struct buffer *form = buffer_create(job);
    buffer_append_format(form, "%s\n" FORM_TYPE "\n", draft->path);
    for (size_t i = 0; i < arguments.count; i++) {
        const struct value *argument = &arguments.items[i];
        const char *text =
            argument->kind == VALUE_TEXT ? argument->text : fuzz_write_json(job, argument);
        append_part(form, argument->name, argument->count > 0, text, strlen(text));
    }
    for (const struct parameter *row = table->rows; row < table->rows + table->count; row++)
        if (row->type == PARAMETER_TYPE_IMAGE && !value_member(&arguments, row->name)) {
            const struct png_plan plan = {3, 2, .content = {"ink", 3}};
            const struct blob file = png_file_write(job, &plan).file;
            append_part(form, row->name, true, file.bytes, file.size);
        }
    buffer_append_text(form, "--" BOUNDARY "--\r\n");
    corpus_add(corpus, form->bytes, form->size);
}

static void sow(struct job *job, struct corpus *corpus) {
    enum { EVERY = 4 };
    const struct draft_list drafts = drafts_of_catalog(job);
    for (size_t i = 0; i < drafts.count; i += EVERY)
        add_form(job, corpus, &drafts.items[i]);
    corpus_add_text(corpus,
                    "%s\nMultipart/Form-Data;boundary=b\npreamble\r\n--b\r\n"
                    "Content-Disposition: form-data; name=x; filename=\"\"\r\n\r\n\r\n--b--",
                    drafts.items->path);
    corpus_add_tables(corpus, "; name=\"%s\"");
    corpus_add_words(corpus, "\r\n|\r\n\r\n|\r\n--" BOUNDARY "|\r\n--b|--|; filename=\"\"|; name=|"
                             "\r\nContent-Disposition:|boundary=|" TEXT_BYTE_ORDER_MARK);
}

FUZZ_TARGET(.run = run, .sow = sow)
