#include "server/http/reply.h"

#include "api/problem.h"
#include "api/tilejson.h"
#include "generators/base/text.h"
#include "server/clock.h"
#include "server/http/headers.h"

#include <stdlib.h>
#include <string.h>

#define PINNED_CACHING "max-age=31536000, immutable"
#define SHORT_CACHING "max-age=60"
#define EXPOSED_HEADERS                                                                            \
    "ETag, Cache-Status, Retry-After, X-Value-Range, X-Clipped, Content-Disposition, "             \
    "Server-Timing, " EXCHANGE_ID_HEADER
#define DEFAULT_ALLOWED_HEADERS "Authorization, Content-Type, If-None-Match"
#define PAGE_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "        \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

enum { TAG_DIGITS = 32, STREAM_BLOCK = 64 * 1024 };

struct tag {
    char text[sizeof "W/\"\"" + TAG_DIGITS];
};

static struct tag tag_of(const struct request *request) {
    struct tag tag = {"W/\""};
    digest_hex(&request->key, TAG_DIGITS, tag.text + 3);
    tag.text[3 + TAG_DIGITS] = '"';
    return tag;
}

static struct MHD_Response *own(struct exchange *exchange, struct MHD_Response *response) {
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    exchange->response = response;
    return job_require_memory(&exchange->job, response);
}

static struct MHD_Response *copied_response(struct exchange *exchange, const void *bytes,
                                            size_t size) {
    return own(exchange,
               MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY));
}

/* Returns whether the reply depends on the request's Origin. */
static bool add_cors(const struct exchange *exchange, struct MHD_Response *response) {
    const struct value *origins = exchange->server->settings->cors.value;
    if (text_equal(origins->items[0].text, "none"))
        return false;
    const bool open = text_equal(origins->items[0].text, "*");
    const char *origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    bool allowed = open;
    for (size_t i = 0; origin && i < origins->count; i++)
        allowed |= text_equal_ignoring_case(origin, origins->items[i].text);
    if (allowed)
        MHD_add_response_header(response, "Access-Control-Allow-Origin", open ? "*" : origin);
    /* Only a page needs this. But a shared cache may hand it a reply that was made for another
     * client, so the headers without which the data cannot be read are always exposed. */
    if (allowed && (origin || exchange->request.range.low < exchange->request.range.high))
        MHD_add_response_header(response, "Access-Control-Expose-Headers", EXPOSED_HEADERS);
    if (allowed && origin)
        MHD_add_response_header(response, "Timing-Allow-Origin", open ? "*" : origin);
    return !open;
}

static void send_response(struct exchange *exchange, int status, struct MHD_Response *response,
                          bool compressible) {
    const bool by_origin = add_cors(exchange, response);
    if (compressible || by_origin)
        MHD_add_response_header(response, MHD_HTTP_HEADER_VARY,
                                !by_origin     ? "Accept-Encoding"
                                : compressible ? "Accept-Encoding, Origin"
                                               : "Origin");
    if (exchange_is_last(exchange))
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
    exchange_queue(exchange, status, response);
}

static void send_uncached(struct exchange *exchange, int status, struct MHD_Response *response,
                          const char *media_type) {
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    send_response(exchange, status, response, false);
}

static const char *add_duration(struct job *job, const char *list, const char *name,
                                uint64_t nanoseconds) {
    return nanoseconds == 0 ? list
                            : text_format(job, "%s, %s;dur=%.3f", list, name,
                                          (double)nanoseconds / CLOCK_MILLISECOND);
}

/* That of a plain hit is the same each time, so that a shortcut can keep it. */
static const char *server_timing(struct exchange *exchange) {
    struct job *job = &exchange->job;
    const struct timing *timing = &exchange->waiter.timing;
    const char *list = text_format(job, "cache;desc=%s", exchange_cache_level(exchange));
    list = add_duration(job, list, "store", timing->store);
    list = add_duration(job, list, "queue", timing->queue);
    list = add_duration(job, list, "work", timing->work);
    return timing->store || timing->work
               ? add_duration(job, list, "total", clock_now() - exchange->start)
               : list;
}

static void send_cacheable(struct exchange *exchange, int status, struct MHD_Response *response) {
    static const char *const cache_statuses[] = {
        [PROVENANCE_HIT] = "worldseed; hit",
        [PROVENANCE_FETCHED] = "worldseed; hit",
        [PROVENANCE_GENERATED] = "worldseed; fwd=uri-miss",
        [PROVENANCE_STORED] = "worldseed; fwd=uri-miss; stored",
        [PROVENANCE_COLLAPSED] = "worldseed; fwd=uri-miss; collapsed"};
    static const char *const lifetimes[2][2] = {
        {"public, " SHORT_CACHING, "public, " PINNED_CACHING},
        {"private, " SHORT_CACHING, "private, " PINNED_CACHING}};
    const struct request *request = &exchange->request;
    const struct tag tag = tag_of(request);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, tag.text);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                            lifetimes[exchange->server->keys != NULL][request->pinned]);
    MHD_add_response_header(response, "Cache-Status", cache_statuses[exchange->waiter.provenance]);
    MHD_add_response_header(response, "Server-Timing", server_timing(exchange));
    exchange->cacheable = true;
    send_response(exchange, status, response, format_compresses(request->format));
}

/* The exchange holds the answer for as long as the connection may read it. */
static struct MHD_Response *answer_response(struct exchange *exchange) {
    const struct blob body =
        exchange_passes_key_on(exchange)
            ? tilejson_with_key(&exchange->job, exchange->waiter.body, exchange->key.text)
            : exchange->waiter.body;
    return own(exchange,
               MHD_create_response_from_buffer(body.size, body.bytes, MHD_RESPMEM_PERSISTENT));
}

void reply_answer(struct exchange *exchange) {
    const struct request *request = &exchange->request;
    const struct rendering *rendering = &exchange->waiter.answer->rendering;
    struct job *job = &exchange->job;
    struct MHD_Response *response = answer_response(exchange);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, request_media_type(request));
    if (exchange->waiter.gzipped)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    if (request_has_range(request) && request->route->kind != ROUTE_TILEJSON) {
        MHD_add_response_header(response, "X-Value-Range", request_range_text(job, request));
        MHD_add_response_header(response, "X-Clipped", text_format(job, "%zu", rendering->clipped));
    }
    if (*rendering->file_name)
        MHD_add_response_header(response, "Content-Disposition",
                                text_format(job, "inline; filename=\"%s\"", rendering->file_name));
    send_cacheable(exchange, MHD_HTTP_OK, response);
}

static ssize_t read_nothing(void *context, uint64_t position, char *bytes, size_t size) {
    (void)context, (void)position, (void)bytes, (void)size;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/* For a reply with no body whose length we do not know. libmicrohttpd would state a false length of
 * 0 or send a stray chunk, unless the reply ends by closing the connection. */
static struct MHD_Response *lengthless_response(struct exchange *exchange) {
    struct MHD_Response *response = own(
        exchange, MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL));
    MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

bool reply_if_not_modified(struct exchange *exchange) {
    const char *tags = exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH);
    if (!tags)
        return false;
    const struct tag tag = tag_of(&exchange->request);
    const bool any = text_equal(tags, "*");
    if (!any && !strstr(tags, tag.text + strlen("W/")))
        return false;
    /* A tag proves that the answer can be made. Without one, only having it does. */
    const bool cached = service_find(exchange->server->service, &exchange->waiter);
    if (any && !cached)
        return false;
    exchange->waiter.provenance = cached ? PROVENANCE_HIT : PROVENANCE_GENERATED;
    send_cacheable(exchange, MHD_HTTP_NOT_MODIFIED,
                   cached ? answer_response(exchange) : lengthless_response(exchange));
    return true;
}

static struct MHD_Response *problem_response(struct exchange *exchange, int status,
                                             const struct failure *failure) {
    const struct blob body = render_problem(&exchange->job, status, failure);
    job_defer(&exchange->job, free, body.bytes);
    return copied_response(exchange, body.bytes, body.size);
}

void reply_problem(struct exchange *exchange, int status, const struct failure *failure) {
    struct MHD_Response *response = problem_response(exchange, status, failure);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE || status == MHD_HTTP_TOO_MANY_REQUESTS)
        MHD_add_response_header(
            response, MHD_HTTP_HEADER_RETRY_AFTER,
            text_format(&exchange->job, "%zu", size_maximum(exchange->retry_after, 1)));
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE,
                                "Bearer realm=\"worldseed\"");
    send_uncached(exchange, status, response, PROBLEM_MEDIA_TYPE);
}

static void reply_wrong_method(struct exchange *exchange, const char *allowed) {
    struct failure failure;
    failure_set(&failure, FAILURE_INVALID, NULL, "this route takes %s, but not %s", allowed,
                exchange->method);
    struct MHD_Response *response =
        problem_response(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, &failure);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, allowed);
    send_uncached(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, response, PROBLEM_MEDIA_TYPE);
}

static void reply_options(struct exchange *exchange, const char *allowed) {
    const char *headers = exchange_header(exchange, "Access-Control-Request-Headers");
    struct MHD_Response *response = copied_response(exchange, "", 0);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, allowed);
    MHD_add_response_header(response, "Access-Control-Allow-Methods", allowed);
    MHD_add_response_header(response, "Access-Control-Allow-Headers",
                            headers_names_are_plain(headers) ? headers : DEFAULT_ALLOWED_HEADERS);
    MHD_add_response_header(response, "Access-Control-Max-Age", "86400");
    send_response(exchange, MHD_HTTP_NO_CONTENT, response, false);
}

bool reply_if_other_method(struct exchange *exchange, bool takes_post) {
    const char *method = exchange->method;
    const char *allowed = takes_post ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS";
    if (text_equal(method, "GET") || text_equal(method, "HEAD") ||
        (takes_post && text_equal(method, "POST")))
        return false;
    if (text_equal(method, "OPTIONS"))
        reply_options(exchange, allowed);
    else
        reply_wrong_method(exchange, allowed);
    return true;
}

void reply_text(struct exchange *exchange, const char *media_type, const char *text) {
    send_uncached(exchange, MHD_HTTP_OK, copied_response(exchange, text, strlen(text)), media_type);
}

/* Checked on each use, so that a new release never meets the modules of an old one. */
void reply_page(struct exchange *exchange, const struct page *page) {
    const char *tags = exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH);
    const bool gzip =
        headers_accept_gzip(exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING));
    const struct page_bytes body = gzip ? page->gzip : page->plain;
    struct MHD_Response *response =
        own(exchange,
            MHD_create_response_from_buffer(body.size, (void *)body.bytes, MHD_RESPMEM_PERSISTENT));
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, page->media_type);
    if (gzip)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, page->tag);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    MHD_add_response_header(response, "Content-Security-Policy", PAGE_POLICY);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    const bool unchanged = tags && strstr(tags, page->tag + strlen("W/"));
    send_response(exchange, unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, response, true);
}

/* Not cacheable, since an item may be a passing failure. */
void reply_stream(struct exchange *exchange, MHD_ContentReaderCallback read, void *context) {
    struct MHD_Response *response =
        text_equal(exchange->method, MHD_HTTP_METHOD_HEAD)
            ? lengthless_response(exchange)
            : own(exchange, MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK, read,
                                                              context, NULL));
    send_uncached(exchange, MHD_HTTP_OK, response, request_media_type(&exchange->request));
}
