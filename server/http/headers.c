#include "server/http/headers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_HOST = 260 };

static bool has_zero_weight(const char *parameters, const char *end) {
    const char *equals = memchr(parameters, '=', (size_t)(end - parameters));
    return equals && strtod(equals + 1, NULL) <= 0;
}

bool headers_accept_gzip(const char *accept_encoding) {
    bool any = false;
    for (const char *item = accept_encoding; item && *item;) {
        item += strspn(item, " \t,");
        const size_t length = strcspn(item, " \t,;");
        const char *end = item + strcspn(item, ",");
        if (length == 4 && strncasecmp(item, "gzip", length) == 0)
            return !has_zero_weight(item, end);
        if (length == 1 && *item == '*')
            any = !has_zero_weight(item, end);
        item = end;
    }
    return any;
}

bool headers_host_is_plain(const char *host) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:[]";
    return host && *host && strlen(host) <= LONGEST_HOST && host[strspn(host, plain)] == '\0';
}
