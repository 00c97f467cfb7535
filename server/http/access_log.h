/* One line of JSON on standard output for each answered request. */
#pragma once

#include "server/http/exchange.h"

void access_log_write(const struct exchange *exchange, int status, uint64_t nanoseconds);
