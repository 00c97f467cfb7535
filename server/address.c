#include "server/address.h"

#include "generators/model/bind.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { BITS = 128, IPV4_BITS = 32, IPV4_START = 12, SUBSCRIBER_BYTES = 8 };

struct network {
    struct address base;
    size_t bits;
};

struct network_list {
    size_t count;
    struct network networks[];
};

static const struct address any_ipv4 = {{[10] = 0xff, [11] = 0xff}};

static bool is_ipv4(const struct address *address) {
    return memcmp(address, &any_ipv4, IPV4_START) == 0;
}

struct address address_of_socket(const struct sockaddr *socket) {
    struct address address = {0};
    if (socket->sa_family == AF_INET6) {
        memcpy(&address, &((const struct sockaddr_in6 *)socket)->sin6_addr, sizeof address);
    } else if (socket->sa_family == AF_INET) {
        address = any_ipv4;
        memcpy(address.bytes + IPV4_START, &((const struct sockaddr_in *)socket)->sin_addr,
               sizeof(struct in_addr));
    }
    return address;
}

static bool parse_bare(const char *text, size_t length, struct address *address) {
    struct address_text copy = {0};
    if (length >= sizeof copy.text)
        return false;
    memcpy(copy.text, text, length);
    *address = any_ipv4;
    return inet_pton(AF_INET, copy.text, address->bytes + IPV4_START) == 1 ||
           inet_pton(AF_INET6, copy.text, address->bytes) == 1;
}

bool address_parse(const char *text, size_t length, struct address *address) {
    const char *bracket = memchr(text, ']', length), *colon = memchr(text, ':', length);
    if (bracket && *text == '[')
        return parse_bare(text + 1, (size_t)(bracket - text - 1), address);
    return parse_bare(text, length, address) ||
           (colon && parse_bare(text, (size_t)(colon - text), address));
}

struct address_text address_format(const struct address *address) {
    struct address_text out = {0};
    const bool old = is_ipv4(address);
    inet_ntop(old ? AF_INET : AF_INET6, address->bytes + (old ? IPV4_START : 0), out.text,
              sizeof out.text);
    return out;
}

struct address address_subscriber(const struct address *address) {
    struct address subscriber = *address;
    if (!is_ipv4(address))
        memset(subscriber.bytes + SUBSCRIBER_BYTES, 0, sizeof subscriber - SUBSCRIBER_BYTES);
    return subscriber;
}

static bool parse_network(const char *text, struct network *network) {
    const size_t length = strcspn(text, "/");
    network->bits = BITS;
    if (!parse_bare(text, length, &network->base))
        return false;
    if (text[length] == '\0')
        return true;
    const char *digits = text + length + 1;
    const size_t most = strchr(text, ':') ? BITS : IPV4_BITS, bits = strtoul(digits, NULL, 10);
    network->bits = BITS - most + bits;
    return *digits && digits[strspn(digits, "0123456789")] == '\0' && bits <= most;
}

const void *address_read_networks(struct job *job, struct value *names, struct place place) {
    struct network_list *list =
        job_allocate(job, 1, sizeof *list + names->count * sizeof(struct network));
    list->count = names->count;
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i].kind != VALUE_TEXT ||
            !parse_network(names->items[i].text, &list->networks[i]))
            bind_fail(job, place,
                      "must be addresses or networks such as 127.0.0.1,10.0.0.0/8,fd00::/8, but "
                      "has %s",
                      value_describe(job, &names->items[i]));
    return list;
}

static bool is_within(const struct address *address, const struct network *network) {
    const size_t whole = network->bits / 8, rest = network->bits % 8;
    return memcmp(address, &network->base, whole) == 0 &&
           (rest == 0 || (address->bytes[whole] ^ network->base.bytes[whole]) >> (8 - rest) == 0);
}

bool address_is_among(const struct address *address, const struct network_list *list) {
    for (size_t i = 0; list && i < list->count; i++)
        if (is_within(address, &list->networks[i]))
            return true;
    return false;
}
