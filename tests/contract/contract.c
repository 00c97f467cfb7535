#include "tests/contract/contract.h"

#include "api/url.h"

const struct window contract_window = {-40, -24, 75, 53, 1};

size_t contract_generator_count(void) {
    size_t count = 0;
    while (registry_generators[count])
        count++;
    return count;
}

static const struct value *example_parameters(const struct generator *generator, size_t example) {
    return value_member(&generator->examples->items[example], "params");
}

const char *contract_query(const struct generator *generator, size_t example) {
    struct buffer *query = buffer_create(lasting_job());
    url_write_query(query, example_parameters(generator, example));
    return format("%s&version=%d", buffer_text(query), generator->version);
}

struct order contract_order(const struct generator *generator, size_t example,
                            struct window window) {
    return order_of(generator, parameters_from(generator, example_parameters(generator, example)),
                    example + 1, window);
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
