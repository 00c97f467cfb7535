/* The documents that hold generated data. JSON and CBOR are two spellings of each. */
#pragma once

#include "api/request.h"

/* What made a result: its generator, version, seed (unless secret), parameters and window. */
struct value result_heading(struct job *job, const struct request *request);

struct value result_document(struct job *job, const struct request *request,
                             const struct scene *scene);

/* Of a scene of one sample. */
struct value result_point(struct job *job, const struct scene *scene);

/* Adds each of the generator's parameters that differs from the preset's value or the default. */
void result_add_changed_parameters(struct job *job, const struct request *request,
                                   struct value *object);

struct value result_layer_names(struct job *job, const struct generator *generator,
                                layer_set layers);
