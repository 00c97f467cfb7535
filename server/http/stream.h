/* A stream of chunks. Each is an ordinary request to the service, so streams and single chunks
 * share the cache. Only a few are under way at once: a slow reader holds bounded memory. */
#pragma once

#include "server/http/exchange.h"

void stream_reply(struct exchange *exchange);
