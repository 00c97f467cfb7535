/* The routes about this very process, and the viewer's files. None of them waits for a worker. */
#pragma once

#include "server/http/exchange.h"
#include "server/pages.h"

bool fixed_routes_has_probe(const char *path);

/* Or NULL. */
const struct page *fixed_routes_find_page(const char *path);

/* False for any other path. The viewer keeps its state in the query, so that is not read. */
bool fixed_routes_answer(struct exchange *exchange, const char *path);
