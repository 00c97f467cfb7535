/* Noise and the encoders beside their peers, in this process, on 256 x 256 samples. */
#include "tests/bench/bench.h"

#include "api/encode/json.h"
#include "api/encode/png.h"
#include "generators/draw/picture.h"
#include "generators/land/noise/noise.h"
#include "generators/land/terrain/terrain.h"
#include "tests/support/library.h"
#include "tests/support/require.h"

#include <jansson.h>
#include <png.h>
#include <string.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

enum { SIDE = 256, SAMPLES = SIDE * SIDE, ROUNDS = 41, REPEATS = 8 };

static const struct window tile = {0, 0, SIDE, SIDE, 1}, zoom_14_tile = {0, 0, SIDE, SIDE, 8};

/* Each piece of work has a job of its own, as in the server. */
static double time_jobs(void (*work)(struct job *, void *), void *context) {
    const struct job_host host = plain_host();
    const double start = bench_seconds();
    for (int i = 0; i < REPEATS; i++) {
        struct job job;
        job_create(&job, &host);
        REQUIRE(job_try(&job, work, context));
        job_destroy(&job);
    }
    return (bench_seconds() - start) / REPEATS;
}

struct noise_work {
    struct order order;
    float x[SAMPLES], y[SAMPLES], values[SAMPLES];
};

static void generate(struct job *job, void *context) {
    scene_generate(job, &((struct noise_work *)context)->order);
}

static double our_noise(void *context) {
    return time_jobs(generate, context);
}

static double their_noise(void *context) {
    struct noise_work *work = context;
    const double start = bench_seconds();
    for (size_t i = 0; i < SAMPLES; i++)
        work->values[i] = stb_perlin_fbm_noise3(work->x[i], work->y[i], 0.5F, 2, 0.5F, 6);
    return bench_seconds() - start;
}

/* Our time includes the rounding of the field, and the warp; stb_perlin is given its positions. */
static void bench_noise(const char *name, const char *arguments, float warp, double target) {
    static struct noise_work work;
    work.order = order_of(&noise_generator, parameters_of(&noise_generator, arguments), 1, tile);
    work.order.wants_stats = false;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t column = i % SIDE, row = i / SIDE;
        const float x = (float)column / 32, y = (float)row / 32;
        work.x[i] = x + warp * stb_perlin_noise3(x, y, 3.5F, 0, 0, 0);
        work.y[i] = y + warp * stb_perlin_noise3(x, y, 7.5F, 0, 0, 0);
    }
    bench_run((struct contest){name, "stb_perlin", target, ROUNDS, our_noise, their_noise, &work});
}

struct png_work {
    struct canvas canvas;
    unsigned char rgb[SAMPLES][3], encoded[4 * SAMPLES];
    size_t our_size, their_size;
};

static void write_png(struct job *job, void *context) {
    struct png_work *work = context;
    struct buffer *out = buffer_create(job);
    png_write_canvas(out, work->canvas);
    work->our_size = out->size;
}

static double our_png(void *context) {
    return time_jobs(write_png, context);
}

static double their_png(void *context) {
    struct png_work *work = context;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = sizeof work->encoded;
    const double start = bench_seconds();
    REQUIRE(png_image_write_to_memory(&image, work->encoded, &size, 0, work->rgb, 0, NULL));
    work->their_size = size;
    return bench_seconds() - start;
}

static void bench_png(const char *name, const char *arguments) {
    static struct png_work work;
    const struct order order = order_of(
        &terrain_generator, parameters_of(&terrain_generator, arguments), 42, zoom_14_tile);
    work.canvas = picture_draw(lasting_job(), &order, PICTURE_MAP, 1);
    for (size_t i = 0; i < SAMPLES; i++)
        for (size_t channel = 0; channel < 3; channel++)
            work.rgb[i][channel] = (unsigned char)(work.canvas.pixels[i] >> (16 - 8 * channel));
    bench_run((struct contest){name, "libpng", 9, ROUNDS, our_png, their_png, &work});
    if (bench_wants(name))
        bench_report_bound("  larger than libpng's by",
                           100 * ((double)work.our_size / (double)work.their_size - 1), "%", 5);
}

static void write_json(struct job *job, void *samples) {
    json_write(buffer_create(job), &VALUE_OF_SAMPLES(samples));
}

static double our_json(void *samples) {
    return time_jobs(write_json, samples);
}

/* With few enough digits that jansson writes the same text. */
static double their_json(void *context) {
    const struct samples *samples = context;
    const double start = bench_seconds();
    json_t *array = json_array();
    for (size_t i = 0; i < samples->count; i++)
        json_array_append_new(array, samples->type == SAMPLE_FLOAT32
                                         ? json_real(((const float *)samples->data)[i])
                                         : json_integer(samples_integer_at(samples, i)));
    char *text = json_dumps(array, JSON_COMPACT | JSON_REAL_PRECISION(6));
    REQUIRE(text);
    json_decref(array);
    free(text);
    return bench_seconds() - start;
}

static void bench_json(void) {
    const struct job_host host = plain_host();
    const struct scene scene =
        generate_with(&host, order_of(&terrain_generator, parameters_of(&terrain_generator, ""), 42,
                                      zoom_14_tile));
    struct samples decimals = scene.layers[0].samples;
    /* A legend's ids have one digit, which would flatter us: these are heights in decimetres. */
    static uint16_t heights[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        heights[i] = (uint16_t)((((float *)decimals.data)[i] - scene.layers[0].minimum) * 10);
    struct samples integers = {SAMPLE_UINT16, 0, SAMPLES, heights};
    bench_run((struct contest){"JSON array of integers", "jansson", 20, ROUNDS, our_json,
                               their_json, &integers});
    bench_run((struct contest){"JSON array of decimals", "jansson", 20, ROUNDS, our_json,
                               their_json, &decimals});
}

void bench_library(void) {
    bench_use_cores(FIRST_CORE);
    bench_noise("6-octave Perlin fBm on a grid", "wavelength=32", 0, 27);
    bench_noise("6-octave Perlin fBm, warped", "wavelength=32&warp=16", 0.5F, 3.5);
    bench_png("shaded PNG", "");
    bench_png("shaded PNG, highlands", "preset=highlands");
    bench_png("shaded PNG, islands", "preset=islands");
    bench_json();
}
