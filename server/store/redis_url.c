#include "server/store/redis_url.h"

#include "generators/base/text.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_PORT = 6379, LAST_PORT = 65535 };

#define DIGITS "0123456789"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS ".-_"

static _Noreturn void refuse(struct job *job, const char *mistake) {
    job_fail(job, FAILURE_INVALID, NULL,
             "--cache-url %s; it must be redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]",
             mistake);
}

static const char *skip_scheme(struct job *job, const char *text) {
    static const char plain[] = "redis://", secure[] = "rediss://";
    if (strncasecmp(text, secure, strlen(secure)) == 0)
        refuse(job, "asks for TLS, but there is no TLS here: use a private network or a tunnel");
    if (strncasecmp(text, plain, strlen(plain)) != 0)
        refuse(job, "does not start with redis://");
    return text + strlen(plain);
}

static void decode(struct job *job, const char *start, const char *end,
                   char part[REDIS_URL_PART_SIZE]) {
    if (end - start >= REDIS_URL_PART_SIZE)
        refuse(job, "has a user or password that is too long");
    while (start < end) {
        if (*start != '%') {
            *part++ = *start++;
            continue;
        }
        const int high = text_hex_digit(start[1]), low = high < 0 ? -1 : text_hex_digit(start[2]);
        if (low < 0 || high + low == 0)
            refuse(job, "has a bad escape in its user or password (write % as %25)");
        *part++ = (char)(high << 4 | low);
        start += 3;
    }
}

/* They end at the last @, so a password needs no escape but that of %. */
static const char *read_credentials(struct job *job, const char *text, struct redis_url *url) {
    const char *end = strrchr(text, '@');
    if (!end)
        return text;
    const char *colon = memchr(text, ':', (size_t)(end - text));
    if (!colon)
        refuse(job, "has no colon before its password");
    decode(job, text, colon, url->user);
    decode(job, colon + 1, end, url->password);
    return end + 1;
}

static const char *read_host(struct job *job, const char *text, struct redis_url *url) {
    const bool bracketed = *text == '[';
    text += bracketed;
    const size_t length = bracketed ? strcspn(text, "]") : strspn(text, NAME_LETTERS);
    if (length == 0 || length >= sizeof url->host)
        refuse(job, "has no valid host (an IPv6 address goes in brackets)");
    memcpy(url->host, text, length);
    if (bracketed && (!text[length] || inet_pton(AF_INET6, url->host, &(struct in6_addr){0}) != 1))
        refuse(job, "has no valid IPv6 address in its brackets");
    return text + length + bracketed;
}

/* -1 if there is none, or it is too large. */
static int read_number(const char **text) {
    const size_t length = strspn(*text, DIGITS);
    const long long number = length > 0 ? strtoll(*text, NULL, 10) : -1;
    *text += length;
    return number <= INT_MAX ? (int)number : -1;
}

struct redis_url redis_url_read(struct job *job, const char *text) {
    struct redis_url url = {.port = USUAL_PORT};
    text = read_credentials(job, skip_scheme(job, text), &url);
    text = read_host(job, text, &url);
    if (*text == ':') {
        text++;
        url.port = read_number(&text);
        if (url.port < 1 || url.port > LAST_PORT)
            refuse(job, "has a port that is not a number from 1 to 65535");
    }
    if (*text == '/' && *++text) {
        url.database = read_number(&text);
        if (url.database < 0)
            refuse(job, "has a database that is not a whole number");
    }
    if (*text)
        refuse(job, "has something more after its host, port or database");
    return url;
}
