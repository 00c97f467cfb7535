/* Entries in Redis or Valkey: a string each, under "worldseed:" and the key in hexadecimal. They
 * expire after a day, so that a server with no eviction policy does not stay full. The only
 * commands are AUTH, SELECT, GET and SET. */
#pragma once

#include "server/store/backend.h"

/* Fails the job if the URL is malformed. Nothing is contacted yet. */
struct backend *redis_create(struct job *job, const char *url_text, uint64_t timeout);
