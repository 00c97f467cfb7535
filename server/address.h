/* IP addresses and networks. An IPv4 address is held in its IPv6 form, ::ffff:a.b.c.d. */
#pragma once

#include "generators/model/parameter.h"

#include <netinet/in.h>

struct address {
    uint8_t bytes[16];
};

struct address_text {
    char text[INET6_ADDRSTRLEN];
};

struct network_list;

/* All zero for a socket of any other family. */
struct address address_of_socket(const struct sockaddr *socket);

/* Takes what proxies write: a bare address, or one with a port, as in [::1]:80 and 1.2.3.4:80. */
bool address_parse(const char *text, size_t length, struct address *address);

struct address_text address_format(const struct address *address);

/* What one subscriber is given: the IPv4 address, or the /64 of an IPv6 one. */
struct address address_subscriber(const struct address *address);

/* The `read` of a list of addresses and networks. Returns a struct network_list. */
const void *address_read_networks(struct job *job, struct value *names, struct place place);

/* The list may be NULL. */
bool address_is_among(const struct address *address, const struct network_list *list);
