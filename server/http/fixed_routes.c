#include "server/http/fixed_routes.h"

#include "generators/base/text.h"
#include "server/http/reply.h"
#include "server/memo_cache.h"

static void reply_metrics(struct exchange *exchange) {
    const struct http_server *server = exchange->server;
    const struct watch_state watched = watch_state(server->watch);
    const struct readings readings = {.service = service_state(server->service),
                                      .has_store = server->store != NULL,
                                      .store = server->store ? store_state(server->store)
                                                             : (struct store_state){0},
                                      .memo_size = memo_cache_size(server->memos),
                                      .body_memory = budget_used(server->bodies),
                                      .body_memory_limit = server->bodies->limit,
                                      .connections = watched.connections,
                                      .connection_limit = watched.limit,
                                      .refused_connections = watched.refused,
                                      .cut_connections = watched.cut,
                                      .ready = atomic_load(&server->stage) == SERVER_READY};
    struct buffer *text = buffer_create(&exchange->job);
    metrics_write(text, &server->metrics, &readings);
    reply_text(exchange, METRICS_MEDIA_TYPE, buffer_text(text));
}

bool fixed_routes_has_probe(const char *path) {
    return text_equal(path, "/healthz") || text_equal(path, "/readyz") ||
           text_equal(path, "/metrics");
}

const struct page *fixed_routes_find_page(const char *path) {
    for (const struct page *page = pages; page->path && !text_after(path, "/v1/"); page++)
        if (text_equal(page->path, path))
            return page;
    return NULL;
}

bool fixed_routes_answer(struct exchange *exchange, const char *path) {
    const struct page *page = fixed_routes_find_page(path);
    if (!page && !fixed_routes_has_probe(path))
        return false;
    if (reply_if_other_method(exchange, false))
        return true;
    if (page)
        reply_page(exchange, page);
    else if (text_equal(path, "/metrics"))
        reply_metrics(exchange);
    else if (text_equal(path, "/readyz") && atomic_load(&exchange->server->stage) != SERVER_READY)
        exchange_refuse_as_stopping(exchange);
    else
        reply_text(exchange, "text/plain; charset=utf-8", "ok\n");
    return true;
}
