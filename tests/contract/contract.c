#include "tests/contract/contract.h"

#include "api/url.h"
#include "tests/runner/specimen.h"

const struct window contract_window = {-40, -24, 75, 53, 1};

/* In the registry, those with searches are those that solve a continent for each seed. */
static size_t count_registered(bool solving) {
    size_t count = 0;
    for (size_t i = 0; registry_generators[i]; i++)
        count += (registry_generators[i]->search_count > 0) == solving;
    return count;
}

size_t contract_generator_count(bool always) {
    const bool all = always || !getenv("WORLDSEED_BRIEF_TESTS");
    return count_registered(false) + 1 + (all ? count_registered(true) : 0);
}

/* The quick ones, the specimen, and then those that solve. */
const struct generator *contract_generator(size_t index) {
    static const struct generator **generators;
    if (!generators) {
        generators =
            JOB_ARRAY(lasting_job(), const struct generator *, contract_generator_count(true) + 1);
        size_t quick = 0, solving = count_registered(false);
        generators[solving++] = &specimen_generator;
        for (size_t i = 0; registry_generators[i]; i++)
            generators[registry_generators[i]->search_count > 0 ? solving++ : quick++] =
                registry_generators[i];
        generators[solving] = NULL;
        test_catalog_use(generators);
    }
    return generators[index];
}

static const struct value *example_parameters(const struct generator *generator, size_t example) {
    return value_member(&generator->examples->items[example], "params");
}

const char *contract_query_with(const struct generator *generator, size_t example,
                                struct value arguments) {
    const struct value *own = example_parameters(generator, example);
    for (size_t i = 0; i < own->count; i++)
        if (!value_member(&arguments, own->items[i].name))
            value_add(lasting_job(), &arguments, own->items[i].name, own->items[i]);
    struct buffer *query = buffer_create(lasting_job());
    url_write_query(query, &arguments);
    return format("%s&version=%d", buffer_text(query), generator->version);
}

const char *contract_query(const struct generator *generator, size_t example) {
    return contract_query_with(generator, example, VALUE_EMPTY_OBJECT);
}

struct value contract_size(size_t width, size_t height) {
    return VALUE_OF_MEMBERS(lasting_job(), {"width", VALUE_OF_COUNT(width)},
                            {"height", VALUE_OF_COUNT(height)});
}

struct order contract_order(const struct generator *generator, size_t example,
                            struct window window) {
    struct value arguments = VALUE_EMPTY_OBJECT;
    value_add_members(lasting_job(), &arguments, *example_parameters(generator, example));
    value_add_members(lasting_job(), &arguments, contract_size(window.width, window.height));
    return order_of(generator, parameters_from(generator, &arguments), example + 1, window);
}

bool contract_same_layer(const struct scene *a, const struct scene *b, size_t layer) {
    const struct digest first = layer_digest(&a->layers[layer]),
                        second = layer_digest(&b->layers[layer]);
    return digest_equal(&first, &second);
}

bool contract_same_data(const struct scene *a, const struct scene *b) {
    bool same = true;
    for (size_t i = 0; i < a->order.generator->layer_count; i++)
        same &= contract_same_layer(a, b, i);
    return same;
}

struct measure contract_measure(const struct job_host *host, struct order order) {
    struct job job;
    job_create(&job, host);
    const struct scene scene = scene_generate(&job, &order);
    struct digester digester;
    digester_start(&digester);
    for (layer_set rest = order.layers; rest; rest &= rest - 1) {
        const struct digest digest = layer_digest(&scene.layers[__builtin_ctz(rest)]);
        digester_add(&digester, &digest, DIGEST_SIZE);
    }
    const struct measure measure = {digester_finish(&digester), job.work};
    job_destroy(&job);
    return measure;
}

bool contract_holds_feature(const struct feature_list *list, const struct feature *feature) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].id, feature->id) == 0) {
            const struct digest held = feature_digest(&list->items[i]),
                                own = feature_digest(feature);
            return digest_equal(&held, &own);
        }
    return false;
}

void contract_expect_features_of_part(const struct scene *whole, const struct scene *part,
                                      size_t layer) {
    const struct feature_list *all = &whole->layers[layer].features;
    const struct feature_list *own = &part->layers[layer].features;
    size_t meeting = 0;
    for (size_t i = 0; i < all->count; i++)
        if (feature_meets(&all->items[i], &part->order.window)) {
            meeting++;
            EXPECT(contract_holds_feature(own, &all->items[i]), "%s is missing or differs",
                   all->items[i].id);
        }
    EXPECT(own->count == meeting, "%zu of %s, not %zu", own->count, whole->layers[layer].name,
           meeting);
}
