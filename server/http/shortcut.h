/* Shortcuts for hot URLs. Most of what a cache hit costs us is binding the URL and writing the
 * headers, and both come out the same each time, so the finished response is kept by its URL.
 *
 * A shortcut keeps no answer alive. It is taken only while the cache still has that very answer. */
#pragma once

#include "server/http/exchange.h"

/* NULL if there is no memory. */
struct shortcuts *shortcuts_create(void);
void shortcuts_destroy(void *shortcuts);

/* Answers the exchange and returns true, if its URL has a shortcut. */
bool shortcut_take(struct exchange *exchange);

/* Keeps the response of an exchange that has just been answered with a cache hit. */
void shortcut_offer(struct exchange *exchange);
