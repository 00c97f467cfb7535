/* find.json: the kinds that a generator offers, and from a request's `kind` to its search. */
#pragma once

#include "api/request.h"

/* An array of each `kind` that these parameters allow: "river", "biome:desert". */
struct value find_kind_names(struct job *job, const struct generator *generator,
                             const void *parameters);

/* Sets the request's finder and search from its options and its order. */
void find_settle(struct job *job, struct request *request);

struct value find_document(struct job *job, const struct request *request);
