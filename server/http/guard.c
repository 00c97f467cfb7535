#include "server/http/guard.h"

#include "api/url.h"
#include "generators/base/hash.h"
#include "generators/base/text.h"
#include "server/clock.h"
#include "server/http/fixed_routes.h"
#include "server/keys.h"
#include "server/limiter.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* NULL if the header is absent or of another scheme, such as a proxy's own Basic. */
static const char *bearer_key(struct exchange *exchange) {
    static const char scheme[] = "Bearer ";
    const char *header = exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    return text_trim(&exchange->job, header + strlen(scheme), strlen(header) - strlen(scheme));
}

/* A key has no spaces, so a + in it is itself, as in a path. */
static const char *query_key(struct exchange *exchange) {
    const char *text = exchange->key.text;
    return text ? url_decode_literally(&exchange->job, text, strlen(text)) : NULL;
}

/* Returns why it is refused, or NULL. */
static const char *check_key(struct exchange *exchange) {
    const char *bearer = bearer_key(exchange), *query = query_key(exchange);
    if (!bearer && !exchange->key.text)
        return "this server needs an API key: send \"Authorization: Bearer KEY\", or key=KEY in "
               "the query";
    if (exchange->key.count > 1 ||
        (bearer && exchange->key.text && !(query && text_equal(bearer, query))))
        return "the request has more than one API key; give one";
    if (bearer || query)
        exchange->key_line = keys_find(exchange->server->keys, bearer ? bearer : query);
    exchange->key.text = query;
    return exchange->key_line ? NULL : "this API key is not one of the server's";
}

/* Salted, so that nobody can choose an address that shares another's count. */
static uint64_t caller_of(const struct exchange *exchange) {
    if (exchange->key_line)
        return exchange->key_line;
    const struct address subscriber = address_subscriber(&exchange->client);
    uint64_t halves[2];
    memcpy(halves, &subscriber, sizeof halves);
    return hash_index(hash_index(exchange->server->secret_salt, halves[0]), halves[1]);
}

static void check_rate(struct exchange *exchange) {
    const struct http_server *server = exchange->server;
    const uint64_t wait = limiter_admit(server->limiter, caller_of(exchange), clock_now());
    if (wait == 0)
        return;
    exchange->retry_after = size_divide_up(wait, CLOCK_SECOND);
    exchange_refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                    "this %s is over its limit of %g a second, and %" PRId64 " at once; try again "
                    "in %zu s",
                    exchange->key_line ? "key" : "address", server->settings->rate_limit,
                    server->settings->rate_burst, exchange->retry_after);
}

/* Only these very spellings are open, so no other way to write a path can slip by. A request with
 * no good key counts against its address. */
void guard_check(struct exchange *exchange) {
    const struct http_server *server = exchange->server;
    const bool surplus = atomic_load(&exchange->peer->surplus);
    if (!surplus && !server->keys && !server->limiter)
        return;
    const char *path = text_copy(&exchange->job, exchange->target, strcspn(exchange->target, "?"));
    exchange->unchecked = true;
    if (fixed_routes_has_probe(path))
        return;
    if (surplus) {
        const struct failure failure = watch_surplus_failure(server->watch);
        job_rethrow(&exchange->job, &failure);
    }
    if (fixed_routes_find_page(path) || text_equal(exchange->method, "OPTIONS"))
        return;
    const char *fault = server->keys ? check_key(exchange) : NULL;
    if (server->limiter)
        check_rate(exchange);
    if (fault && !text_equal(path, "/openapi.json"))
        exchange_refuse(exchange, MHD_HTTP_UNAUTHORIZED, "%s", fault);
    exchange->unchecked = fault != NULL;
}
