/* Image parameters and forms. */
#include "api/image.h"
#include "api/multipart.h"
#include "generators/base/hash.h"
#include "generators/land/terrain/terrain.h"
#include "tests/runner/ask.h"

#include <png.h>
#include <zlib.h>

enum { WIDTH = 9, HEIGHT = 6 };

static const struct {
    int color_type, bit_depth, interlace;
} kinds[] = {{PNG_COLOR_TYPE_GRAY, 8, 0},      {PNG_COLOR_TYPE_GRAY, 2, 0},
             {PNG_COLOR_TYPE_GRAY, 16, 1},     {PNG_COLOR_TYPE_PALETTE, 2, 0},
             {PNG_COLOR_TYPE_PALETTE, 8, 1},   {PNG_COLOR_TYPE_RGB, 8, 1},
             {PNG_COLOR_TYPE_RGB, 16, 0},      {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0},
             {PNG_COLOR_TYPE_RGB_ALPHA, 16, 1}};

/* Four levels, which every kind of PNG can hold. */
static unsigned level_at(size_t column, size_t row, size_t channel) {
    return hash_position(channel, (int64_t)column, (int64_t)row) % 4;
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static struct buffer *make_png(size_t kind, size_t width) {
    const int type = kinds[kind].color_type, depth = kinds[kind].bit_depth;
    struct buffer *out = buffer_create(lasting_job());
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, append, NULL);
    png_set_IHDR(png, info, width, HEIGHT, depth, type, kinds[kind].interlace, 0, 0);
    png_set_gAMA(png, info, 1); /* to be passed over */
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{0, 0, 1}, {85, 0, 1}, {170, 0, 1}, {255, 0, 1}}, 4);
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    const size_t channels = png_get_channels(png, info), size = depth == 16 ? 2 : 1;
    png_bytep rows[HEIGHT];
    for (size_t row = 0; row < HEIGHT; row++) {
        rows[row] = job_allocate(lasting_job(), width * channels, size);
        for (size_t i = 0; i < width * channels * size; i++)
            rows[row][i] = level_at(i / size / channels, row, i / size % channels) *
                           (depth < 8 || type == PNG_COLOR_TYPE_PALETTE ? 1 : 85);
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return out;
}

static const char *with_sketch(const struct buffer *png, size_t size) {
    return format("{\"sketch\": \"%s\"}", image_data_uri(lasting_job(), png->bytes, size));
}

static uint32_t expected_pixel(int type, size_t column, size_t row) {
    uint32_t levels[4];
    for (size_t i = 0; i < 4; i++)
        levels[i] = 85 * level_at(column, row, i);
    if (type == PNG_COLOR_TYPE_PALETTE)
        return levels[0] << 16 | 1 | (levels[0] ? 0 : CANVAS_CLEAR);
    const bool color = type & PNG_COLOR_MASK_COLOR;
    const uint32_t alpha = type & PNG_COLOR_MASK_ALPHA ? levels[color ? 3 : 1] : 255;
    return (255 - alpha) << 24 |
           (color ? levels[0] << 16 | levels[1] << 8 | levels[2] : levels[0] * 0x010101);
}

static const struct image_cells *sketch_of(const struct request *request) {
    const struct parameter *row = parameter_find(&terrain_generator.parameters, "sketch");
    return ((const struct content *)((const char *)request->order.parameters + row->offset))
        ->parsed;
}

TEST_EACH(every_kind_of_png_is_read_as_stored_but_only_by_a_worker, COUNT_OF(kinds)) {
    const struct buffer *png = make_png(_i, WIDTH);
    const struct request request =
        try_binding("/v1/terrain.png", with_sketch(png, png->size)).request;
    ck_assert(request.has_undecoded_image && sketch_of(&request)->width == 1);
    const struct image_cells *image = sketch_of(request_decode_images(lasting_job(), &request));
    ck_assert(image->width == WIDTH && image->height == HEIGHT && !image->characters);
    for (size_t i = 0; i < WIDTH * HEIGHT; i++)
        ck_assert_uint_eq(image->cells[i],
                          expected_pixel(kinds[_i].color_type, i % WIDTH, i / WIDTH));
}

static struct failure failure_with(const char *body) {
    return try_asking(NULL, "/v1/terrain.json?width=2&height=2", body).failure;
}

TEST(a_png_that_is_cut_short_damaged_or_too_large_is_refused) {
    enum { LAST_CHUNK = 12 };
    struct buffer *png = make_png(5, WIDTH);
    for (size_t size = 0; size < png->size - LAST_CHUNK; size++) {
        const struct failure failure = failure_with(with_sketch(png, size));
        EXPECT(failure.kind == FAILURE_INVALID && strcmp(failure.parameter, "sketch") == 0,
               "%zu bytes", size);
    }
    png->bytes[png->size - 2 * LAST_CHUNK] ^= 1;
    EXPECT_CONTAINS(
        format(
            "%s", (struct failure[]) { failure_with(with_sketch(png, png->size)) } -> detail),
        "damaged PNG");
    png = make_png(0, 1025);
    EXPECT_CONTAINS(
        format(
            "%s", (struct failure[]) { failure_with(with_sketch(png, png->size)) } -> detail),
        "at most 1024 pixels a side, but is 1025 x 6");
}

TEST(an_image_has_one_key_however_it_is_spelt_and_is_echoed) {
    const struct buffer *png = make_png(8, WIDTH);
    const char *uri = image_data_uri(lasting_job(), png->bytes, png->size),
               *base64 = strchr(uri, ',') + 1;
    ck_assert(strchr(base64, '+'));
    const char *plain = format("/v1/terrain.json?width=1&height=1&sketch=%s", uri);
    ck_assert(same_key(plain, format("/v1/terrain.json?width=1&height=1&sketch=data:application/"
                                     "octet-stream;base64,%.20s%%0A%.*s",
                                     base64, (int)strcspn(base64 + 20, "="), base64 + 20)));
    ck_assert_str_eq(text_at(ask_json(plain), "params.sketch"), uri);
    ck_assert(same_key("/v1/terrain.png?sketch=[\"1.\",\"09\"]",
                       "/v1/terrain.png?sketch=1.+%0D%0A09%0D%0A+%0D%0A"));
    ck_assert(
        !same_key("/v1/terrain.png?sketch=[\"1.\",\"09\"]", "/v1/terrain.png?sketch=[\"1.09\"]"));
    ck_assert(same_key("/v1/terrain.png?sketch=", "/v1/terrain.png"));
}

TEST(a_png_with_far_more_data_than_pixels_is_refused) {
    enum { HEADER = 33, SURPLUS = 20 << 20 };
    struct buffer *png = make_png(0, WIDTH);
    uLongf size = SURPLUS / 100;
    png->size = HEADER;
    unsigned char *chunk = buffer_reserve(png, size + 12);
    ck_assert(compress(chunk + 8, &size, remember(calloc(SURPLUS, 1)), SURPLUS) == Z_OK);
    png_save_uint_32(chunk, size);
    memcpy(chunk + 4, (char[]){'I', 'D', 'A', 'T'}, 4);
    png_save_uint_32(chunk + 8 + size, crc32(0, chunk + 4, size + 4));
    const struct failure failure = failure_with(with_sketch(png, HEADER + size + 12));
    EXPECT_CONTAINS(failure.detail, "more data than its pixels need");
}

static void describe_by_image(struct job *job, const void *parameters, struct layer *layer) {
    const struct request request = {.order.parameters = parameters};
    terrain_generator.layers[1].describe(job, parameters, layer);
    layer->legend.count -= sketch_of(&request) && sketch_of(&request)->undecoded; /* no snow yet */
}

TEST_EACH(names_beside_an_upload_are_checked_once_its_legend_is_known, 2) {
    struct layer_definition layers[] = {terrain_generator.layers[0], terrain_generator.layers[1],
                                        terrain_generator.layers[2]};
    struct generator generator = terrain_generator;
    generator.layers = layers;
    generator.legend_from_image = _i;
    layers[1].describe = _i ? describe_by_image : layers[1].describe;
    test_catalog_use((const struct generator *const[]){&generator, NULL});
    const struct buffer *png = make_png(0, WIDTH);
    const char *start = format("/v1/terrain.png?width=4&sketch=%s",
                               image_data_uri(lasting_job(), png->bytes, png->size));
    ask(format("%s&colors=Snow:f00", start));
    ask(format("%s&style=mask&entries=snow", start));
    ck_assert_int_eq(try_binding(format("%s&colors=slush:f00", start), NULL).failure.kind,
                     _i ? FAILURE_NONE : FAILURE_INVALID);
    ck_assert_int_eq(try_asking(NULL, format("%s&colors=slush:f00", start), NULL).failure.kind,
                     FAILURE_INVALID);
    ck_assert(same_key(format("%s&colors=Elevation:f00", start),
                       format("%s&colors=elevation:f00", start)));
    ck_assert(!same_key(format("%s&colors=Elevation:f00", start),
                        format("%s&colors=Elevation:f00&layers=all", start)));
}

TEST(wrong_rows_are_refused_with_the_row) {
    static const char *const cases[][2] = {
        {"[\"##\",\"#\"]", "sketch[1] has 1 characters, but the first row has 2"},
        {"[\"#\",\"\xc3\xa9\"]", "sketch[1] has \"\xc3\xa9\""},
        {"[\"#\",7]", "sketch[1] must be a row"},
        {"[]", "1 to 1024 rows"},
        {"\"map.png\"", "an uploaded file"},
        {"\"data:image/jpeg;base64,/9j/4AAQ\"", "must be a PNG"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(
            expect_refusal("/v1/terrain.png", format("{\"sketch\": %s}", cases[i][0]), "sketch"),
            cases[i][1]);
}

TEST_EACH(terrain_follows_its_sketch, 4) {
    const char *start = format("/v1/"
                               "terrain.json?seed=%d&sketch=[\"0099\",\"0099\",\"9900\",\"9900\"]&"
                               "step=16&width=32&height=32",
                               _i);
    for (int corner = 0; corner < 4; corner++) {
        json_t *result =
            ask_json(format("%s&x=%d&y=%d", start, corner % 2 * 3584, corner / 2 * 3584));
        ck_assert_double_eq(number_at(result, "stats.land"), corner == 1 || corner == 2);
    }
}

struct form {
    const char *type, *body;
    size_t size;
    struct value fields;
};

static void read_form(struct job *job, void *context) {
    struct form *form = context;
    form->fields = VALUE_EMPTY_OBJECT;
    multipart_read(job, form->type, form->body, form->size, &form->fields);
}

#define FORM_TYPE "Multipart/Form-Data; charset=utf-8; Boundary=\"a b\""
#define FORM                                                                                       \
    "preamble\r\n--a b\r\ncontent-disposition: form-data; filename=\"x; name=y\"; name=bands\r\n"  \
    "Content-Type: application/json\r\n\r\n\xef\xbb\xbf[1,\r\n--a\r\n2]\r\n"                       \
    "--a b \r\nContent-Disposition: form-data; name=\"unused\"; filename=\"\"\r\n\r\n\r\n"         \
    "--a b\r\nContent-Disposition: form-data; name=\"empty\"\r\n\r\n\r\n"                          \
    "--a b\r\nContent-Disposition: form-data; name=\"sketch\"\r\n\r\n\x89PNG\r\n\x1a\n\0\r\n--a "  \
    "b--"

TEST(a_form_gives_its_fields_and_files_and_any_shorter_one_is_refused) {
    struct form form = {FORM_TYPE, FORM, .size = sizeof FORM - 1};
    ck_assert(multipart_is_form(form.type, form.body, form.size) &&
              !multipart_is_form(form.type, "{}", 2));
    ck_assert(job_try(lasting_job(), read_form, &form) && form.fields.count == 3);
    ck_assert_str_eq(value_member(&form.fields, "bands")->text, "[1,\r\n--a\r\n2]");
    ck_assert_str_eq(value_member(&form.fields, "empty")->text, "");
    ck_assert_str_eq(value_member(&form.fields, "sketch")->text,
                     "data:image/png;base64,iVBORw0KGgoA");
    while (--form.size > 0) {
        form.body = job_copy(lasting_job(), FORM, form.size);
        EXPECT(!job_try(lasting_job(), read_form, &form) &&
                   lasting_job()->failure.kind == FAILURE_INVALID,
               "%zu bytes", form.size);
    }
}
