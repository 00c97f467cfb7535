/* An image as text: a data: URI, lines of characters, or a JSON array of strings. */
#include "api/image.h"
#include "api/json_input.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "tests/fuzz/images.h"
#include "tests/fuzz/png_file.h"

static void check_rows(struct job *job, const struct value *rows, const struct image_cells *image) {
    CHECK(rows->kind == VALUE_ARRAY && rows->count == image->height, "%zu rows", image->height);
    char *line = JOB_ARRAY(job, char, TEXT_CHARACTER_SIZE * image->width);
    for (size_t j = 0; j < image->height; j++) {
        char *next = line;
        for (size_t i = 0; i < image->width; i++)
            next += text_from_character(image->cells[j * image->width + i], next);
        CHECK(text_equal(line, rows->items[j].text), "row %zu is %s", j, line);
    }
}

static void check_uri(const char *uri) {
    const char *digits = text_after(uri, IMAGE_URI_PREFIX);
    CHECK(digits && strlen(digits) % 4 == 0, "%s", uri);
    while (text_base64_digit(*digits) >= 0)
        digits++;
    CHECK(strspn(digits, "=") == strlen(digits), "%s", uri);
}

static void run(struct job *job, struct input input) {
    const char *text = text_make_valid(job, fuzz_text(job, input));
    const struct content content =
        images_bind(job, *text == '[' ? json_input_read(job, text, strlen(text), place_of("image"))
                                      : VALUE_OF_TEXT(text));
    const struct image_cells *image = content.parsed;
    if (!image) {
        CHECK(!*text || text_equal(text, "null"), "no image from %s", text);
        return;
    }
    if (image->characters)
        check_rows(job, content.value, image);
    else
        check_uri(content.value->text);
    fuzz_forbid_failure("an image's one spelling");
    const struct content again = images_bind(job, *content.value);
    CHECK(digest_equal(&again.digest, &content.digest), "%s", fuzz_write_json(job, again.value));
}

static void sow(struct job *job, struct corpus *corpus) {
    corpus_add_text(corpus, "[\"#.é\", \"一🌍 \"]");
    corpus_add_text(corpus, "..#  \r\n.#9\n#é.\r\n\n");
    for (size_t kind = 0; kind < 3; kind++) {
        const struct png_plan plan = {2 + kind, 2, 5 * kind, .content = {"\xfb\xff\x3e", 3}};
        const struct blob file = png_file_write(job, &plan).file;
        corpus_add_text(corpus, "%s", image_data_uri(job, file.bytes, file.size));
    }
    corpus_add_words(corpus, "data:|;base64,|iVBORw0KGg|\r\n|==|-|_| |null|\",\"|\\u00e9|\\n|一");
}

FUZZ_TARGET(.run = run, .sow = sow)
