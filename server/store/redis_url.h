/* redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE] */
#pragma once

#include "generators/base/job.h"

enum { REDIS_URL_PART_SIZE = 1024 };

/* Escapes are decoded, and an IPv6 address has lost its brackets. */
struct redis_url {
    char user[REDIS_URL_PART_SIZE], password[REDIS_URL_PART_SIZE]; /* empty if not given */
    char host[256];
    int port, database;
};

/* A failure quotes none of the text: in a mistyped URL, any part may be the password. */
struct redis_url redis_url_read(struct job *job, const char *text);
