/* A strict HTTP/1.1 client for loopback. It sends just the bytes that it is given, and a reply that
 * is framed wrongly upsets the next one on its connection. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct client {
    int socket;
    FILE *in;
};

struct reply {
    int status; /* 0 if the connection closed instead */
    char *headers;
    char *body; /* followed by a terminator */
    size_t size;
};

struct client client_connect(int port);
void client_close(struct client client);
void client_write(struct client client, const char *bytes, size_t size);

/* `headers` is whole lines, and `body` may be NULL. */
void client_send(struct client client, const char *method, const char *target, const char *headers,
                 const char *body);
struct reply client_receive(struct client client, bool after_head);

struct reply client_get(struct client client, const char *target);

/* One request on a connection of its own. */
struct reply client_request(int port, const char *method, const char *target, const char *headers,
                            const char *body);

/* The value of a header, or "" if it is absent. */
const char *reply_header(struct reply reply, const char *name);
