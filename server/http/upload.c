#include "server/http/upload.h"

#include "generators/base/text.h"

#include <stdlib.h>

enum { LARGEST_DISCARDED = 64 << 20 };

static size_t body_limit(const struct exchange *exchange) {
    return (size_t)exchange->server->settings->max_body_kb * 1024;
}

static size_t stated_size(const struct exchange *exchange) {
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length ? strtoull(length, NULL, 10) : 0;
}

static void check_size(struct exchange *exchange, size_t size) {
    if (size > body_limit(exchange))
        exchange_refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                        "the body is larger than the %zu bytes that --max-body-kb allows",
                        body_limit(exchange));
}

void upload_begin(struct exchange *exchange) {
    const size_t size = stated_size(exchange);
    if (size > 0 || exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        hang_up_remind(exchange->peer->socket);
    check_size(exchange, size);
}

/* What is discarded earns no time, or a refused client could stay for hours. */
void upload_receive(struct exchange *exchange, const char *bytes, size_t size) {
    exchange->uploaded += size;
    if (exchange->uploaded > body_limit(exchange) + LARGEST_DISCARDED)
        exchange->stage = STAGE_BROKEN;
    hang_up_remind(exchange->peer->socket);
    if (exchange->refusal || exchange->unchecked)
        return;
    check_size(exchange, exchange->uploaded);
    peer_count_upload(exchange->peer, size);
    if (!exchange->body)
        exchange->body = buffer_create(&exchange->job);
    buffer_append(exchange->body, bytes, size);
}

/* A client that is already sending would lose the reply to a reset, so it may finish first. */
bool upload_is_worth_preventing(const struct exchange *exchange) {
    return exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) ||
           stated_size(exchange) > LARGEST_DISCARDED;
}

void upload_finish(struct exchange *exchange, struct request_input *input) {
    if (!exchange->body)
        return;
    const char *coding = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING);
    if (coding && !text_equal_ignoring_case(coding, "identity"))
        job_fail(&exchange->job, FAILURE_INVALID, NULL,
                 "the body must be plain JSON or a form, with no Content-Encoding");
    input->body = (const char *)exchange->body->bytes;
    input->body_size = exchange->body->size;
    input->content_type = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE);
}
