/* The one list of generators. */
#pragma once

#include "generators/model/generator.h"

/* Ends with NULL. The versions of one generator stand together, oldest first. */
extern const struct generator *const registry_generators[];
