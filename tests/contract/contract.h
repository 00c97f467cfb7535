/* The contract suite runs over the whole registry: a generator is tested by being listed. */
#pragma once

#include "generators/registry.h"
#include "tests/runner/ask.h"

size_t contract_generator_count(void);

/* Runs the body for each generator, as `registry_generators[_i]`. */
#define CONTRACT(name) TEST_EACH(name, contract_generator_count())

/* An example's parameters as a query string, which also pins the generator's version. */
const char *contract_query(const struct generator *generator, size_t example);

/* An order for an example's data. */
struct order contract_order(const struct generator *generator, size_t example,
                            struct window window);

/* Where the tests look, unless they say otherwise. It lies across the origin. */
extern const struct window contract_window;

bool contract_same_layer(const struct scene *a, const struct scene *b, size_t layer);
bool contract_same_data(const struct scene *a, const struct scene *b);
