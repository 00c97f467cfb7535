/* Starting and stopping the HTTP server. */
#pragma once

#include "server/http/exchange.h"

/* Listens and serves on threads of its own. The server lives in the job's arena. */
struct http_server *daemon_start(struct job *job, const struct settings *settings,
                                 const struct catalog *catalog, const struct job_host *host);

/* Fails /readyz, and after the stop delay refuses new requests. Lets those under way finish for the
 * grace time, or until `interrupted` says so. Then fails the rest and stops. */
void daemon_stop(struct http_server *server, bool (*interrupted)(void));
