/* What a lock is for: baking again with another release. Each release here is a list of made-up
 * generators, run in the test's own process. */
#include "tests/http/bake.h"

#include "server/bake/bake.h"
#include "server/pool.h"

#include <unistd.h>

enum { WORKERS = 2 };

static atomic_int generated;
static atomic_bool cancelled;
static float error_in_the_east; /* a bug in a release */

static void describe(struct job *job, const void *parameters, struct layer *layer) {
    (void)job, (void)parameters;
    layer_describe_field(layer, "", 0, 100, 0);
}

static void generate(struct job *job, struct scene *scene) {
    const struct window *window = &scene->order.window;
    generated++;
    for (size_t index = 0; index < scene->order.generator->layer_count; index++) {
        const struct layer *layer = scene_add_layer(job, scene, index);
        for (size_t i = 0; i < window->width * window->height; i++) {
            const int64_t x = window_column_x(window, i % window->width);
            field_row(layer, 0)[i] = (float)(x & 63) + (float)scene->order.generator->version +
                                     (window->x > 0 ? error_in_the_east : 0);
        }
    }
}

static uint64_t least_work(const void *parameters, const struct window *window) {
    (void)parameters;
    return window->width;
}

static const struct layer_definition layers[] = {
    {"slope", LAYER_FIELD, "Rises to the east.", .describe = describe},
    {"extra", LAYER_FIELD, "Added by a later release.", .describe = describe},
};

#define RAMP(number, count)                                                                        \
    (&(const struct generator){.name = "ramp",                                                     \
                               .summary = "A slope.",                                              \
                               .version = (number),                                                \
                               .endless = true,                                                    \
                               .max_step = 1 << 17,                                                \
                               .parameters.size = 1,                                               \
                               .layers = layers,                                                   \
                               .layer_count = (count),                                             \
                               .least_work = least_work,                                           \
                               .generate = generate})

static const struct generator *const first_release[] = {RAMP(1, 1), NULL};
static const struct generator *const with_a_new_layer[] = {RAMP(1, 2), NULL};
static const struct generator *const with_a_new_version[] = {RAMP(1, 1), RAMP(2, 1), NULL};

struct call {
    const struct generator *const *release;
    struct bake_options options;
    struct job_host host;
};

static void call_bake(struct job *job, void *context) {
    struct call *call = context;
    struct catalog *catalog = catalog_create(job, call->release, UINT64_MAX, UINT64_MAX);
    bake_execute(bake_prepare(job, "assets.json", &call->options, catalog),
                 (struct bake_crew){&call->host, WORKERS});
}

/* All that it printed, and then "ok" or its failure. */
static const char *bake_with(const struct generator *const *release, const char *flags) {
    struct call call = {release,
                        {.check = strstr(flags, "check"),
                         .update = strstr(flags, "update"),
                         .force = strstr(flags, "force"),
                         .max_tiles = 1000},
                        bare_host()};
    call.host.cancelled = &cancelled;
    call.host.pool = pool_create(WORKERS, 0, POOL_FOREGROUND);
    ck_assert(chdir(temporary_folder()) == 0);
    char *text = NULL;
    size_t size;
    FILE *const streams[] = {stdout, stderr};
    stdout = stderr = open_memstream(&text, &size);
    struct job job;
    job_create(&job, &call.host);
    generated = 0;
    const bool done = job_try(&job, call_bake, &call);
    job_destroy(&job);
    pool_destroy(call.host.pool);
    fclose(stdout);
    stdout = streams[0];
    stderr = streams[1];
    return format("%s%s", (char *)remember(text), done ? "=> ok" : job.failure.detail);
}

static void expect_bake(const struct generator *const *release, const char *flags,
                        const char *says) {
    const char *output = bake_with(release, flags);
    EXPECT_CONTAINS(output, says);
}

#define GRID                                                                                       \
    "{'path': '{x}.r32', 'generator': 'ramp', 'params': {'width': 2, 'height': 1}, "               \
    "'grid': {'columns': 2, 'rows': 1}}"

static float first_sample(const char *file) {
    float sample;
    memcpy(&sample, bake_expect(format("cat %s", file)), sizeof sample);
    return sample;
}

TEST(what_is_up_to_date_is_not_generated) {
    bake_manifest(GRID);
    expect_bake(first_release, "", "=> ok");
    const int for_two_files = generated;
    expect_bake(first_release, "", "1 up to date");
    ck_assert_int_eq(generated, 0);
    bake_expect("rm 1.r32");
    expect_bake(first_release, "", "1 baked");
    ck_assert(generated > 0 && generated == for_two_files / 2);
}

TEST(a_locked_version_is_kept_until_an_update) {
    bake_manifest(GRID);
    expect_bake(first_release, "", "=> ok");
    expect_bake(with_a_new_version, "check", "=> ok");
    bake_manifest(GRID ", {'path': 'new.r32', 'generator': 'ramp'}, "
                       "{'path': 'named.r32', 'generator': 'ramp', 'params': {'version': 1}}");
    bake_expect("sed -i 's/\"height\": 1/\"height\": 2/' assets.json");
    expect_bake(with_a_new_version, "force", "3 baked");
    ck_assert(first_sample("0.r32") == 1 && first_sample("new.r32") == 2);

    expect_bake(with_a_new_version, "update", "1 baked, 2 up to date");
    ck_assert(first_sample("0.r32") == 2 && first_sample("named.r32") == 1);
    ck_assert(number_at(bake_locked("{x}.r32"), "version") == 2);

    const char *before = bake_snapshot();
    expect_bake(first_release, "", "holds ramp at version 2, which this release lacks");
    ck_assert_str_eq(bake_snapshot(), before);
}

TEST(a_new_layer_is_no_drift) {
    bake_manifest("{'path': 'a.json', 'generator': 'ramp', 'params': {'width': 2, 'height': 1}}");
    expect_bake(first_release, "", "=> ok");
    const char *hash = text_at(bake_locked("a.json"), "data_hash");
    expect_bake(with_a_new_layer, "check", "=> ok");
    expect_bake(with_a_new_layer, "force", "=> ok");
    bake_expect("grep -q extra a.json");
    ck_assert_str_eq(text_at(bake_locked("a.json"), "data_hash"), hash);
    expect_bake(with_a_new_layer, "check", "=> ok");

    expect_bake(with_a_new_layer, "update force", "=> ok");
    expect_bake(first_release, "check", "drifted from the lock, with the same recipe, in extra;");
}

#define EAST "'tiles': {'min_zoom': 2, 'max_zoom': 2, 'region': {'width': 16777216, 'height': 1}}}"

static const char *const drifting[][2] = {
    {GRID, "1.r32"},
    {"{'path': 't', 'generator': 'ramp', 'params': {'style': 'grey16'}, " EAST, "t/2/{2..3}/2.png"},
    {"{'path': 'a.mbtiles', 'generator': 'ramp', 'params': {'style': 'grey16'}, " EAST,
     "a.mbtiles"},
};

TEST_EACH(drift_is_an_error_and_overwrites_nothing, COUNT_OF(drifting)) {
    static const char contents[] = "find . -type f | sort | xargs sha256sum";
    bake_manifest(drifting[_i][0]);
    expect_bake(first_release, "", "=> ok");
    const char *before = bake_expect(contents);
    const char *fault = format("%s: the data has drifted", drifting[_i][1]);
    error_in_the_east = 9;
    expect_bake(first_release, "check", fault);
    expect_bake(first_release, "force", fault);
    expect_bake(first_release, "force", "the bake of assets.json failed");
    ck_assert_str_eq(bake_expect(contents), before);
    expect_bake(first_release, "update force", "=> ok");
    ck_assert_str_ne(bake_expect(contents), before);
    expect_bake(first_release, "check", "=> ok");
}

TEST(an_unfinished_asset_is_locked_as_far_as_it_got) {
    bake_manifest(GRID);
    expect_bake(first_release, "", "=> ok");
    bake_expect("mkdir .1.r32.0.worldseed-part"); /* so that the second file cannot be written */
    expect_bake(with_a_new_version, "update", "1.r32: cannot write");
    ck_assert(first_sample("0.r32") == 2 && first_sample("1.r32") == 2);
    json_t *entry = bake_locked("{x}.r32");
    ck_assert(json_object_size(json_at(entry, "files")) == 1 &&
              !json_object_get(entry, "data_hash"));
    expect_bake(with_a_new_version, "check", "1.r32: it is not in the lock");

    const char *first =
        bake_expect("rmdir .1.r32.* && touch .1.r32.0.worldseed-part && ls -i 0.r32");
    expect_bake(with_a_new_version, "", "=> ok");
    ck_assert(first_sample("1.r32") == 3);
    ck_assert_str_eq(bake_expect("ls -i 0.r32"), first);
    ck_assert_str_eq(bake_files(), "0.r32\n1.r32\nassets.json\nassets.lock.json\n");
    const char *resumed = bake_expect("cat assets.lock.json && rm assets.lock.json");
    expect_bake(with_a_new_version, "", "=> ok");
    ck_assert_str_eq(bake_expect("cat assets.lock.json"), resumed);
}

/* As the first release wrote it, but for a member that a later one might add. It never changes. */
static const char first_lock[] =
    "{'lock_version': 1, 'assets': {'t/{z}/{x}/{y}.png': {'generator': 'ramp', 'version': 1, "
    "'seed': '0', 'format': 'png', 'params': {'style': 'grey16'}, 'tiles': {'max_zoom': 9, "
    "'min_zoom': 9, 'region': {'height': 2, 'width': 131072, 'x': -1, 'y': -1}}, 'range': [0, "
    "100], 'clipped': 0, 'data_hash': "
    "'92c1c727b411af22af0f4e6c386b500e6cc30bf7cfdfbae716ba43ea741c1dad', 'files': "
    "{'t/9/{255..257}/{255..256}.png': {'sha256': "
    "'0ac5f64afbe6dd47b5c60bb1be7c5dbf63f718b24c65a5835837f1d47e30e546', 'data': {'slope': "
    "'5b2d508d1c12c55087e9a31e9b2f5dd7a2aad8ec253fc86cb3dbe19ead7b1743'}}}}, '{x}.r32': "
    "{'generator': 'ramp', 'version': 1, 'seed': '0', 'format': 'r32', 'params': {'height': 1, "
    "'width': 2}, 'grid': {'columns': 2, 'rows': 1}, 'data_hash': "
    "'8ec6dbb0bd56099ff363dbaf20186b3aeb08ee13030a4bb85950c61a8ffae9f3', 'files': {'0.r32': "
    "{'sha256': 'b9c80b5adeca450753a16950c3cc655d271f7bef7a485bc83f112b72fef21d37', 'data': "
    "{'slope': '28847f544580be2318470b40ebb6e88d0dfafdd8f0b11f4ed5704bfe03f462ab'}}, '1.r32': "
    "{'sha256': '2fd848aa90e817e10e20985de4e8ac6a09b0fe70623d6b952e46800be6b025b9', 'data': "
    "{'slope': '41e5a6dd06fe4e668a61bdb14af4dcbe912cb27df3b4742d5694696cfb9e0573'}}}, 'later': "
    "true}}}";

TEST(the_first_format_of_lock_is_still_read_and_met) {
    bake_manifest(GRID ", {'path': 't', 'generator': 'ramp', 'params': {'style': 'grey16'}, "
                       "'tiles': {'min_zoom': 9, 'max_zoom': 9, "
                       "'region': {'x': -1, 'y': -1, 'width': 131072, 'height': 2}}}");
    bake_put("assets.lock.json", first_lock);
    expect_bake(first_release, "", "2 baked");
    expect_bake(first_release, "check", "=> ok");
    bake_put("assets.lock.json", first_lock);
    error_in_the_east = 1;
    expect_bake(first_release, "force", "2 failed");
}
