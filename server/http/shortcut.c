#include "server/http/shortcut.h"

#include "generators/base/hash.h"
#include "generators/base/text.h"
#include "server/http/headers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* With about a kilobyte for each response, a full table takes some 5 MB. */
enum { SLOTS = 4096, LONGEST_TARGET = 255 };

/* What, beside the URL, shapes a response. */
enum { VARIANT_GZIP = 1, VARIANT_ORIGIN = 2, VARIANT_NONE = -1 };

struct shortcut {
    int variant;
    const struct route *route;
    struct digest key;
    bool wants_gzip;
    uintptr_t body; /* the address that the response reads; only ever compared */
    struct MHD_Response *response;
    char target[];
};

struct shortcuts {
    pthread_mutex_t lock;
    struct shortcut *slots[SLOTS]; /* a newcomer replaces whatever has its slot */
};

struct shortcuts *shortcuts_create(void) {
    struct shortcuts *shortcuts = calloc(1, sizeof *shortcuts);
    if (shortcuts)
        pthread_mutex_init(&shortcuts->lock, NULL);
    return shortcuts;
}

static void destroy_shortcut(struct shortcut *shortcut) {
    if (shortcut)
        MHD_destroy_response(shortcut->response);
    free(shortcut);
}

void shortcuts_destroy(void *shortcuts) {
    struct shortcuts *table = shortcuts;
    for (size_t i = 0; i < SLOTS; i++)
        destroy_shortcut(table->slots[i]);
    pthread_mutex_destroy(&table->lock);
    free(table);
}

static int variant_of(const struct exchange *exchange) {
    const struct http_server *server = exchange->server;
    const bool origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    if (!text_equal(exchange->method, "GET") || exchange->body || exchange_is_last(exchange) ||
        exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH) ||
        (origin && !text_equal(server->settings->cors.value->items[0].text, "*")))
        return VARIANT_NONE;
    const bool gzip =
        headers_accept_gzip(exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING));
    return (gzip ? VARIANT_GZIP : 0) | (origin ? VARIANT_ORIGIN : 0);
}

static struct shortcut **slot_of(const struct exchange *exchange, int variant) {
    uint64_t hash = (uint64_t)variant;
    for (size_t left = strlen(exchange->target); left > 0;) {
        uint64_t word = 0;
        const size_t size = size_minimum(left, sizeof word);
        left -= size;
        memcpy(&word, exchange->target + left, size);
        hash = hash_mix(hash ^ word);
    }
    return &exchange->server->shortcuts->slots[hash % SLOTS];
}

static enum MHD_Result copy_header(void *response, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    return text_equal(name, EXCHANGE_ID_HEADER) ? MHD_YES
                                                : MHD_add_response_header(response, name, value);
}

/* A request with an id cannot share a response. This is the same but for any id, or NULL. */
static struct MHD_Response *copy_response(struct MHD_Response *original, struct blob body) {
    struct MHD_Response *copy =
        MHD_create_response_from_buffer(body.size, body.bytes, MHD_RESPMEM_PERSISTENT);
    if (copy)
        MHD_get_response_headers(original, copy_header, copy);
    return copy;
}

static bool follow(struct exchange *exchange, const struct shortcut *shortcut) {
    exchange->request.key = shortcut->key;
    exchange->waiter.wants_gzip = shortcut->wants_gzip;
    if (!service_find_at(exchange->server->service, &exchange->waiter, shortcut->body))
        return false;
    exchange->request.route = shortcut->route;
    exchange->cacheable = true;
    if (*exchange->id)
        exchange->response = copy_response(shortcut->response, exchange->waiter.body);
    exchange_queue(exchange, MHD_HTTP_OK,
                   exchange->response ? exchange->response : shortcut->response);
    return true;
}

bool shortcut_take(struct exchange *exchange) {
    const int variant = variant_of(exchange);
    if (variant == VARIANT_NONE)
        return false;
    struct shortcut *const *slot = slot_of(exchange, variant);
    pthread_mutex_lock(&exchange->server->shortcuts->lock);
    const bool taken = *slot && (*slot)->variant == variant &&
                       text_equal((*slot)->target, exchange->target) && follow(exchange, *slot);
    pthread_mutex_unlock(&exchange->server->shortcuts->lock);
    return taken;
}

void shortcut_offer(struct exchange *exchange) {
    const int variant = variant_of(exchange);
    const size_t length = strlen(exchange->target);
    if (variant == VARIANT_NONE || length > LONGEST_TARGET ||
        route_has_links(exchange->request.route))
        return;
    struct shortcut *shortcut = malloc(sizeof *shortcut + length + 1);
    struct MHD_Response *response = !shortcut ? NULL
                                    : *exchange->id
                                        ? copy_response(exchange->response, exchange->waiter.body)
                                        : exchange->response;
    if (!response) {
        free(shortcut);
        return;
    }
    if (response == exchange->response)
        exchange->response = NULL;
    *shortcut = (struct shortcut){.variant = variant,
                                  .key = exchange->request.key,
                                  .wants_gzip = exchange->waiter.wants_gzip,
                                  .body = (uintptr_t)exchange->waiter.body.bytes,
                                  .route = exchange->request.route,
                                  .response = response};
    memcpy(shortcut->target, exchange->target, length + 1);

    struct shortcut **slot = slot_of(exchange, variant);
    pthread_mutex_lock(&exchange->server->shortcuts->lock);
    struct shortcut *replaced = *slot;
    *slot = shortcut;
    pthread_mutex_unlock(&exchange->server->shortcuts->lock);
    destroy_shortcut(replaced);
}
