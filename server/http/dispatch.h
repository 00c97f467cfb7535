/* What to do with an HTTP request. This thread binds it and answers from the cache; for anything
 * else the connection is suspended until a worker has the answer. */
#pragma once

#include "server/http/exchange.h"

enum { DISPATCH_LONGEST_TARGET = 12 * 1024 };

/* One call of libmicrohttpd's handler. False if the connection should just be closed. */
bool dispatch_step(struct exchange *exchange, const char *method, const char *upload,
                   size_t upload_size);
