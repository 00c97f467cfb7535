#include "server/http/forwarded.h"

#include "generators/base/hash.h"
#include "generators/base/text.h"
#include "server/http/headers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct chain {
    struct exchange *exchange;
    bool started;
};

/* Each proxy appends the address that it heard from, on the same line or a new one. So the client
 * is the last address that is not a proxy of ours: those before it are only its own word. */
static enum MHD_Result follow_chain(void *context, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
    struct chain *chain = context;
    struct exchange *exchange = chain->exchange;
    const struct network_list *proxies = exchange->server->settings->trusted_proxies.parsed;
    (void)kind;
    if (!text_equal_ignoring_case(name, "X-Forwarded-For"))
        return MHD_YES;
    for (size_t length; *(value += strspn(value, ", \t")); value += length) {
        length = strcspn(value, ", \t");
        struct address address;
        if (!address_parse(value, length, &address))
            exchange->client = exchange->peer->address;
        else if (!chain->started || !address_is_among(&address, proxies))
            exchange->client = address;
        chain->started = true;
    }
    return MHD_YES;
}

static const char *trusted_header(const struct exchange *exchange, const char *name) {
    return exchange->peer->trusted ? exchange_header(exchange, name) : NULL;
}

void forwarded_identify(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    if (exchange->peer->trusted)
        MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, follow_chain,
                                  &(struct chain){.exchange = exchange});
    const char *id = trusted_header(exchange, EXCHANGE_ID_HEADER);
    if (headers_host_is_plain(id) && strlen(id) < sizeof exchange->id)
        memcpy(exchange->id, id, strlen(id) + 1);
    else if (server->settings->access_log)
        snprintf(exchange->id, sizeof exchange->id, "%016" PRIx64,
                 hash_index(server->salt, atomic_fetch_add(&server->last_id, 1)));
}

/* Of several proxies, the first saw what the client asked for. */
static const char *first_item(struct exchange *exchange, const char *name) {
    const char *list = trusted_header(exchange, name);
    return list ? text_trim(&exchange->job, list, strcspn(list, ",")) : "";
}

const char *forwarded_base_url(struct exchange *exchange) {
    const struct http_server *server = exchange->server;
    if (server->settings->public_url)
        return server->settings->public_url;
    if (exchange->unchecked)
        return "."; /* or each Host that a stranger makes up would be a job and a cache entry */
    const bool secure =
        text_equal_ignoring_case(first_item(exchange, "X-Forwarded-Proto"), "https");
    const char *host = first_item(exchange, "X-Forwarded-Host");
    if (!headers_host_is_plain(host))
        host = exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    return text_format(&exchange->job, "%s://%s", secure ? "https" : "http",
                       headers_host_is_plain(host) ? host : server->address);
}
