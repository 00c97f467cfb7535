/* Checks the hashes of generated data, with each level of kernel that this CPU has. It needs only
 * libc, so that it can be built for another CPU.
 *
 * usage: test-golden FILE [--fill]     (--fill prints the file with each ? replaced by its hash) */
#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/base/text.h"
#include "generators/registry.h"
#include "tests/support/library.h"
#include "tests/support/require.h"

#include <string.h>

enum { HASH_LENGTH = 16, MOST_GENERATORS = 256 };

struct line {
    char generator[64], layer[64], hash[64], arguments[512];
    int version;
};

static layer_set covered[MOST_GENERATORS];

static void add_maths(struct digester *digester) {
    for (uint64_t i = 0; i < 5000; i++) {
        const double a = 40 * hash_fraction(hash_index(1, i)) - 20;
        const double b = 9 * hash_fraction(hash_position(2, (int64_t)i, -3)) + 0.001;
        const double results[] = {maths_sin(a), maths_cos(a), maths_atan2(a, b - 4),
                                  maths_exp(a), maths_log(b), maths_pow(b, a)};
        digester_add(digester, results, sizeof results);
    }
}

static void add_layer(struct digester *digester, const struct layer *layer) {
    if (layer->kind == LAYER_FEATURES) {
        const struct digest digest = layer_digest(layer);
        digester_add(digester, &digest, DIGEST_SIZE);
        return;
    }
    digester_add_number(digester, layer->minimum);
    digester_add_number(digester, layer->maximum);
    for (size_t i = 0; i < layer->legend.count; i++) {
        digester_add_integer(digester, layer->legend.entries[i].id);
        digester_add_text(digester, layer->legend.entries[i].name);
        digester_add_integer(digester, layer->legend.entries[i].walkable);
    }
    value_digest(&VALUE_OF_SAMPLES(&layer->samples), digester);
}

static size_t find_generator(const struct line *line) {
    size_t index = 0;
    while (registry_generators[index] &&
           (!text_equal(registry_generators[index]->name, line->generator) ||
            registry_generators[index]->version != line->version))
        index++;
    REQUIRE(registry_generators[index]);
    return index;
}

/* Small windows may miss every feature, and the hash of nothing would pin nothing. */
static void add_wide_view(struct digester *digester, struct order order, size_t layer,
                          const struct job_host *host) {
    enum { SIDE = 512, WIDEST_STEP = 128 };
    const struct layer_definition *definition = &order.generator->layers[layer];
    const int64_t most = definition->max_step ? definition->max_step : order.generator->max_step;
    const int64_t step = most < WIDEST_STEP ? most : WIDEST_STEP;
    order.window = (struct window){-SIDE / 2 * step, -SIDE / 2 * step, SIDE, SIDE, step};
    order.layers = BIT(layer);
    order.wants_stats = false;
    const struct layer wide = generate_with(host, order).layers[layer];
    REQUIRE(wide.features.count > 0);
    add_layer(digester, &wide);
}

/* Across the origin, at the far corner, and from a distance, each with a seed of its own. */
static void add_generated(struct digester *digester, const struct line *line,
                          const struct job_host *host) {
    const size_t index = find_generator(line);
    const struct generator *generator = registry_generators[index];
    const struct window windows[] = {
        {-33, -20, 67, 45, 1},
        {WINDOW_COORDINATE_LIMIT, -WINDOW_COORDINATE_LIMIT, 41, 19, 1},
        {-3000, 1000, 90, 70, generator->max_step < 64 ? generator->max_step : 64}};
    const uint64_t seeds[] = {0, 42, UINT64_C(0xfedcba9876543210)};
    size_t layer = 0;
    while (layer < generator->layer_count &&
           !text_equal(generator->layers[layer].name, line->layer))
        layer++;
    REQUIRE(layer < generator->layer_count);
    covered[index] |= BIT(layer);
    const void *parameters = parameters_of(generator, line->arguments);
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        add_layer(digester,
                  &generate_with(host, order_of(generator, parameters, seeds[i], windows[i]))
                       .layers[layer]);
    if (generator->layers[layer].kind == LAYER_FEATURES)
        add_wide_view(digester, order_of(generator, parameters, seeds[0], windows[0]), layer, host);
}

static const char *hash_of(const struct line *line, enum kernel_level level) {
    const struct job_host host = host_with_kernels(level);
    /* Or the job would hand this level's memos to the next. */
    const struct job_mark mark = job_mark(lasting_job());
    struct digester digester;
    digester_start(&digester);
    if (text_equal(line->generator, "maths"))
        add_maths(&digester);
    else
        add_generated(&digester, line, &host);
    job_rewind(lasting_job(), mark);
    const struct digest digest = digester_finish(&digester);
    char *text = remember(malloc(HASH_LENGTH + 1));
    digest_hex(&digest, HASH_LENGTH, text);
    return text;
}

static bool read_line(const char *text, struct line *line) {
    char version[16];
    *line = (struct line){0};
    if (*text == '#' || sscanf(text, "%63s %63s %15s %63s %511s", line->hash, line->generator,
                               version, line->layer, line->arguments) < 4)
        return false;
    line->version = (int)strtol(version, NULL, 10);
    return true;
}

static int check_lines(FILE *file) {
    int passed = 0, failed = 0;
    struct line line;
    for (char text[1024]; fgets(text, sizeof text, file);)
        for (enum kernel_level level = 0; level <= kernel_level_best() && read_line(text, &line);
             level++) {
            const char *hash = hash_of(&line, level);
            *(text_equal(hash, line.hash) ? &passed : &failed) += 1;
            if (!text_equal(hash, line.hash))
                printf("%s kernels give %s for %s", kernel_level_name(level), hash, text);
        }
    for (size_t i = 0; registry_generators[i]; i++)
        if (covered[i] != generator_all_layers(registry_generators[i])) {
            printf("a layer of %s has no golden hash\n", registry_generators[i]->name);
            failed++;
        }
    printf("golden: %d passed, %d failed\n", passed, failed);
    return failed > 0;
}

static int fill_lines(FILE *file) {
    struct line line;
    for (char text[1024]; fgets(text, sizeof text, file);)
        if (*text == '?' && read_line(text, &line))
            printf("%s%s", hash_of(&line, KERNEL_SCALAR), text + 1);
        else
            fputs(text, stdout);
    return 0;
}

int main(int count, char **arguments) {
    REQUIRE(count >= 2);
    FILE *file = fopen(arguments[1], "r");
    REQUIRE(file);
    const int status = count > 2 ? fill_lines(file) : check_lines(file);
    fclose(file);
    return status;
}
