/* What must hold of the bytes of each format. */
#pragma once

#include "api/encode/buffer.h"
#include "tests/fuzz/fuzz.h"

/* Of any route but a stream. The request's images are decoded. */
void outputs_check(struct job *job, const struct request *request, struct blob body);

/* Of a document in JSON, by its route. */
void outputs_check_document(struct job *job, const struct request *request, json_t *document);

/* The bytes are one whole item of CBOR. */
void outputs_check_cbor(struct blob body);
