/* TileJSON 3.0, from which a map client sets itself up. */
#pragma once

#include "api/request.h"

struct value tilejson_document(struct job *job, const struct request *request);

/* Of a vector tile, or of the TileJSON for them. Empty for pictures. */
struct value tilejson_vector_layers(struct job *job, const struct request *request);

/* The bytes of such a document with an API key in its URL template. They last as long as the job.
 * The key is added last, so that it is in no cache. */
struct blob tilejson_with_key(struct job *job, struct blob document, const char *key);
