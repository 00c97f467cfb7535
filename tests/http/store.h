/* Servers with a second level of cache and, so that each request reaches it, no first. */
#pragma once

#include "tests/http/http.h"
#include "tests/support/backends.h"

/* Unlike server_start, this allows for a complaint before the server listens, and returns it. */
struct server replica_start(const char *flags, const char **complaint);

/* With a timeout that a busy machine does not reach. */
struct server replica_on_folder(int megabytes);
struct server replica_on_redis(int port);

/* Expects a clean exit, and nothing more on standard error. */
void replica_stop(struct server replica);

/* Reads standard error up to a line with this in it, and returns how many came before. */
int replica_await_line(struct server replica, const char *part);

double replica_metric(struct server replica, const char *name);

/* Gets a tile, of some 30 KB, and expects the bytes that the generator gives here. True if they
 * came from the store. */
bool fetch_tile(struct server replica, int x);

/* Expects a miss, and waits until its write is done or dropped. */
void generate_tile(struct server replica, int x);
