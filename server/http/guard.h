/* Who gets in: the limit on connections, the API keys and the rate limit. */
#pragma once

#include "server/http/exchange.h"

/* Call it once the headers are in, so that no body is kept of a request that is refused. It fails
 * the exchange's job. */
void guard_check(struct exchange *exchange);
