/* What to do with an HTTP request. This thread binds it and answers from the cache; for anything
 * that takes longer, the connection is suspended until another thread has done it. */
#pragma once

#include "server/http/exchange.h"

/* One call of libmicrohttpd's handler. False if the connection should just be closed. */
bool dispatch_step(struct exchange *exchange, const char *method, const char *version,
                   const char *upload, size_t upload_size);
