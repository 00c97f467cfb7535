/* Reading the request headers that change a reply. Each takes NULL for a header that is absent. */
#pragma once

#include <stdbool.h>

/* Accept-Encoding: gzip or * is there, and not with q=0. */
bool headers_accept_gzip(const char *accept_encoding);

/* Whether a Host is safe to build a link from. */
bool headers_host_is_plain(const char *host);

/* Whether a list of header names is safe to repeat in a reply. */
bool headers_names_are_plain(const char *names);
