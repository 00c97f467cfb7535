/* Whose request it is, and the URL by which it came. A proxy says so in headers, which anybody can
 * write, so they count only on a connection from one of --trusted-proxies. */
#pragma once

#include "server/http/exchange.h"

/* Sets the exchange's client and id. */
void forwarded_identify(struct exchange *exchange);

/* For links, with no slash at its end. */
const char *forwarded_base_url(struct exchange *exchange);
