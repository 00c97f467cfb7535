#include "server/http/headers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._"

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

static bool consists_of(const char *text, const char *characters) {
    return text && *text && text[strspn(text, characters)] == '\0';
}

bool headers_host_is_plain(const char *host) {
    return consists_of(host, NAME_CHARACTERS ":[]") && strlen(host) <= LONGEST_HOST;
}

bool headers_names_are_plain(const char *names) {
    return consists_of(names, NAME_CHARACTERS ", ");
}
