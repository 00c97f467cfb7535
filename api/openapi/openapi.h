/* The OpenAPI 3.1 document, made from the tables of routes, formats, options and parameters. Each
 * generator has paths of its own, so that a generated client knows its parameters' types. */
#pragma once

#include "api/catalog.h"

struct value openapi_document(struct job *job, const struct catalog *catalog, const char *base_url);
