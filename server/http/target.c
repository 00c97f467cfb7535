#include "server/http/target.h"

#include "generators/base/text.h"

#include <ctype.h>
#include <string.h>

/* A client that thinks us a proxy sends the scheme and the host too. */
static const char *without_origin(const char *target) {
    const char *host = text_after(target, "http://");
    return host ? host + strcspn(host, "/?") : target;
}

/* The value of a pair whose name is "key", or NULL. */
static const char *key_value(const char *pair) {
    for (const char *letter = "key"; *letter; letter++) {
        const int high = *pair == '%' ? text_hex_digit(pair[1]) : -1;
        const int low = high >= 0 ? text_hex_digit(pair[2]) : -1;
        if (tolower(low >= 0 ? high << 4 | low : (unsigned char)*pair) != *letter)
            return NULL;
        pair += low >= 0 ? 3 : 1;
    }
    return *pair == '=' ? pair + 1 : NULL;
}

static char *append(char *end, const char *text, size_t length) {
    return (char *)memcpy(end, text, length) + length;
}

struct target_key target_copy_without_key(const char *target, char *copy) {
    struct target_key key = {0};
    target = without_origin(target);
    const char *rest = target + strcspn(target, "?");
    char *end = append(copy, target, (size_t)(rest - target)), separator = '?';
    while (*rest) {
        const char *pair = rest + 1, *value = key_value(pair);
        rest = pair + strcspn(pair, "&");
        if (value) {
            key = (struct target_key){value, key.count + 1};
            continue;
        }
        *end++ = separator;
        end = append(end, pair, (size_t)(rest - pair));
        separator = '&';
    }
    *end++ = '\0';
    if (key.text) {
        *append(end, key.text, strcspn(key.text, "&")) = '\0';
        key.text = end;
    }
    return key;
}
