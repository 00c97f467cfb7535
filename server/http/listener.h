/* The listening socket. */
#pragma once

#include "server/settings.h"

struct listener {
    int socket;
    const char *address; /* host:port, as in a URL */
};

struct listener listener_open(struct job *job, const struct settings *settings);
