#include "api/encode/huffman.h"
#include "api/encode/json.h"
#include "generators/base/hash.h"
#include "tests/runner/ask.h"

#include <libdeflate.h>

#define TERRAIN "?seed=42&x=-300&y=100&width=67&height=45&step=32"
enum { WIDTH = 67, SAMPLES = 67 * 45 };

static const char *written(struct value value) {
    struct buffer *out = buffer_create(lasting_job());
    json_write(out, &value);
    return buffer_text(out);
}

enum { LONG_COPY = 9 << 20 };

static void append_much(struct job *job, void *bytes) {
    struct buffer *out = buffer_create(job);
    buffer_append(out, bytes, LONG_COPY);
    ck_assert(out->size == LONG_COPY && memcmp(out->bytes, bytes, LONG_COPY) == 0);
}

TEST(a_long_copy_is_whole_and_notices_cancellation) {
    uint64_t *words = remember(malloc(LONG_COPY));
    for (size_t i = 0; i < LONG_COPY / sizeof *words; i++)
        words[i] = i;
    atomic_bool cancelled = false;
    struct job_host host = bare_host();
    host.cancelled = &cancelled;
    struct job job;
    job_create(&job, &host);
    ck_assert(job_try(&job, append_much, words));
    cancelled = true;
    ck_assert(!job_try(&job, append_much, words) && job.failure.kind == FAILURE_UNAVAILABLE);
    job_destroy(&job);
}

TEST(json_integers_match_printf) {
    uint32_t numbers[4000] = {0, 9, 10, 99999999, 100000000, UINT32_MAX};
    for (size_t i = 6; i < COUNT_OF(numbers); i++)
        numbers[i] = (uint32_t)hash_index(0, i) >> i % 32;
    const char *text = written(
        VALUE_OF_SAMPLES((&(struct samples){SAMPLE_UINT32, 0, COUNT_OF(numbers), numbers})));
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *expected = format("%c%u", i ? ',' : '[', numbers[i]);
        EXPECT(strncmp(text, expected, strlen(expected)) == 0, "%s", expected);
        text += strlen(expected);
    }
    ck_assert_str_eq(text, "]");
}

TEST_EACH(json_decimals_are_short_and_read_back_as_the_same_float, 8) {
    for (size_t i = 0; i < 4000; i++) {
        const int32_t steps = (int32_t)hash_index(_i, i) >> (10 + i % 22);
        float number = (float)(steps / pow(10, _i));
        const char *text =
            written(VALUE_OF_SAMPLES((&(struct samples){SAMPLE_FLOAT32, _i, 1, &number})));
        char *expected = format("[%.*f]", _i, steps / pow(10, _i)), *end = strchr(expected, ']');
        while (strchr(expected, '.') && (end[-1] == '0' || end[-1] == '.'))
            memcpy(--end, "]", 2);
        EXPECT(strcmp(text, expected) == 0 && strtof(text + 1, NULL) == number, "%s, %s", text,
               expected);
    }
}

TEST(json_text_is_escaped) {
    ck_assert_str_eq(written(VALUE_OF_TEXT("a\"\\\n\x01\xc3\xa9")),
                     "\"a\\\"\\\\\\u000a\\u0001\xc3\xa9\"");
    ck_assert_str_eq(written(VALUE_OF_SAMPLES(&(struct samples){0})), "[]");
}

/* One symbol, all alike, and weights that halve, whose plain Huffman code would be too long. */
TEST_EACH(huffman_streams_inflate_to_their_input, 4) {
    const size_t sizes[] = {1, 2, 3, 5, 1000, 24575, 24576, 24577, 200001};
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        uint8_t *bytes = remember(malloc(sizes[k])), *inflated = remember(malloc(sizes[k]));
        for (size_t i = 0; i < sizes[k]; i++) {
            const uint64_t hash = hash_index(k, i);
            const int choices[] = {255, (int)(hash % 256), 13 * __builtin_ctzll(i + 1),
                                   hash % 300 ? __builtin_ctzll(hash | 1 << 20)
                                              : (int)(hash >> 56)};
            bytes[i] = (uint8_t)choices[_i];
        }
        struct buffer *out = buffer_create(lasting_job());
        huffman_write_zlib(out, bytes, sizes[k]);
        ck_assert_int_eq(libdeflate_zlib_decompress(decompressor, out->bytes, out->size, inflated,
                                                    sizes[k], NULL),
                         LIBDEFLATE_SUCCESS);
        ck_assert(memcmp(bytes, inflated, sizes[k]) == 0);
    }
    libdeflate_free_decompressor(decompressor);
}

static const float *heights(void) {
    return (const float *)ask("/v1/terrain.r32" TERRAIN).body.bytes;
}

TEST(r32_holds_the_floats_of_the_json) {
    json_t *data = json_at(ask_json("/v1/terrain.json" TERRAIN), "layers.elevation.data");
    const float *floats = heights();
    ck_assert_uint_eq(ask("/v1/terrain.r32" TERRAIN).body.size, sizeof(float[SAMPLES]));
    for (size_t i = 0; i < SAMPLES; i++)
        EXPECT((float)json_number_value(json_array_get(data, i)) == floats[i], "%zu", i);
}

TEST(sixteen_bit_outputs_follow_the_formula_and_count_what_they_clip) {
    const struct outcome raw = ask("/v1/terrain.r16" TERRAIN "&range=-10,60.5");
    const struct outcome png = ask("/v1/terrain.png" TERRAIN "&range=-10,60.5&style=grey16");
    const struct image image = decode_png(png.body.bytes, png.body.size);
    const float *floats = heights();
    size_t clipped = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double code = floor((floats[i] + 10.0) / 70.5 * 65535 + 0.5);
        clipped += code < 0 || code > 65535;
        EXPECT(image.pixels[i] == fmin(fmax(code, 0), 65535), "%zu", i);
        EXPECT((uint32_t)(raw.body.bytes[2 * i] | raw.body.bytes[2 * i + 1] << 8) ==
                   image.pixels[i],
               "%zu", i);
    }
    ck_assert(clipped > 0 && raw.clipped == clipped && png.clipped == clipped &&
              image.bit_depth == 16);
    ck_assert_uint_eq(ask("/v1/terrain.r16" TERRAIN).clipped, 0);
}

TEST(height_encodings_decode_to_the_heights) {
    const struct image terrarium = ask_png("/v1/terrain.png" TERRAIN "&style=terrarium");
    const struct image mapbox = ask_png("/v1/terrain.png" TERRAIN "&style=terrain-rgb");
    const float *floats = heights();
    for (size_t i = 0; i < SAMPLES; i++) {
        EXPECT(fabs(terrarium.pixels[i] / 256.0 - 32768 - floats[i]) <= 1 / 512.0, "%zu", i);
        EXPECT(fabs(mapbox.pixels[i] * 0.1 - 10000 - floats[i]) <= 0.0501, "%zu", i);
    }
}

TEST(a_tilemap_alone_has_its_legends_ids_and_colours) {
    json_t *region = json_at(ask_json("/v1/terrain.json" TERRAIN), "layers.region");
    const struct image indexed = ask_png("/v1/terrain.png" TERRAIN "&style=indexed");
    const struct image map = ask_png("/v1/terrain.png" TERRAIN "&layers=region&scale=3");
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint32_t id = (uint32_t)number_at(region, format("data.%zu", i));
        const uint32_t color =
            strtoul(text_at(region, format("legend.%u.color", id)) + 1, NULL, 16);
        EXPECT(indexed.pixels[i] == id && indexed.palette[id] == color, "%zu", i);
        EXPECT(map.pixels[(i / WIDTH * 3 + i % 3) * map.width + i % WIDTH * 3 + i / 3 % 3] == color,
               "%zu", i);
    }
}

TEST(normals_and_shading_follow_the_slopes) {
    const struct image normals = ask_png("/v1/terrain.png" TERRAIN "&style=normal");
    const struct image shade = ask_png("/v1/terrain.png" TERRAIN "&style=hillshade");
    const float *floats = heights();
    for (size_t i = WIDTH; i + WIDTH < SAMPLES; i++) {
        if (i % WIDTH == 0 || i % WIDTH == WIDTH - 1)
            continue;
        const double east = (floats[i - 1] - floats[i + 1]) / 64;
        const double north = (floats[i + WIDTH] - floats[i - WIDTH]) / 64;
        const double length = sqrt(1 + east * east + north * north);
        EXPECT(fabs((normals.pixels[i] >> 16) - 127.5 * (1 + east / length)) < 0.6, "%zu", i);
        EXPECT(fabs((normals.pixels[i] >> 8 & 255) - 127.5 * (1 + north / length)) < 0.6, "%zu", i);
        EXPECT(fabs(shade.pixels[i] - 255 * fmax(0, (north - east) / 2 + M_SQRT1_2) / length) < 0.6,
               "%zu", i);
    }
}

TEST(a_magnified_field_passes_through_its_samples) {
    const struct image plain = ask_png("/v1/noise.png?width=20&height=20");
    const struct image tripled = ask_png("/v1/noise.png?width=20&height=20&scale=3");
    for (size_t i = 0; i < 400; i++)
        EXPECT(tripled.pixels[(i / 20 * 3 + 1) * 60 + i % 20 * 3 + 1] == plain.pixels[i], "%zu", i);
}
