#include "server/http/stream.h"

#include "api/extent.h"
#include "server/http/reply.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AHEAD = 16, MOST_CELLS_AHEAD = 1 << 20, ITEM_SCRATCH = 8 << 10 };

struct item {
    struct stream *stream;
    struct chunk_position chunk;
    struct request request;
    struct waiter waiter;
    struct budget *slack; /* if it was started ahead: what it has claimed from */
    size_t claimed;
    bool ready; /* under the stream's lock */
};

struct stream {
    struct exchange *exchange;
    struct chunk_list list;
    size_t started, sent; /* items */
    size_t ahead;         /* the size of `items`, a ring */
    struct item *items;
    size_t largest; /* of the answers so far, in bytes */

    struct blob head; /* of the item being sent; no bytes between items */
    size_t offset;    /* into the head, and then the rest */

    pthread_mutex_t lock;
    const struct item *awaited; /* by the suspended connection */
};

static void item_ready(struct waiter *waiter) {
    struct item *item = waiter->context;
    struct stream *stream = item->stream;
    struct exchange *exchange = stream->exchange;
    pthread_mutex_lock(&stream->lock);
    item->ready = true;
    const bool awaited = stream->awaited == item;
    if (awaited)
        stream->awaited = NULL;
    pthread_mutex_unlock(&stream->lock);
    if (awaited)
        exchange_resume(exchange);
    exchange_release(exchange);
}

static void bind_item(struct job *job, void *context) {
    struct item *item = context;
    item->request = request_for_chunk(job, &item->stream->exchange->request, item->chunk);
}

static void start_item(struct stream *stream, struct budget *slack) {
    struct exchange *exchange = stream->exchange;
    struct item *item = &stream->items[stream->started % stream->ahead];
    *item = (struct item){.stream = stream,
                          .chunk = stream->list.chunks[stream->started++],
                          .waiter = {.request = &item->request,
                                     .promised = true,
                                     .gone = &exchange->gone,
                                     .wake = item_ready,
                                     .context = item},
                          .slack = slack,
                          .claimed = stream->largest};

    const struct job_mark mark = job_mark(&exchange->job);
    const bool bound = job_try(&exchange->job, bind_item, item);
    job_rewind(&exchange->job, mark);
    exchange_retain(exchange);
    if (bound) {
        service_submit(exchange->server->service, &item->waiter);
    } else {
        item->waiter.failure = exchange->job.failure;
        item_ready(&item->waiter);
    }
}

/* An admitted stream always gets its next item. It works further ahead only once it knows how large
 * an item is, and while there is slack for that. */
static void start_items(struct stream *stream) {
    const struct exchange *exchange = stream->exchange;
    if (stream->started == stream->sent)
        start_item(stream, NULL);
    while (stream->largest > 0 &&
           stream->started < size_minimum(stream->list.count, stream->sent + stream->ahead)) {
        struct budget *slack =
            service_claim_slack(exchange->server->service, &exchange->request, stream->largest);
        if (!slack)
            return;
        start_item(stream, slack);
    }
}

static void render_head(struct job *job, void *context) {
    const struct item *item = context;
    const struct waiter *waiter = &item->waiter;
    item->stream->head = render_item_head(job, item->stream->exchange->request.format, item->chunk,
                                          waiter->body, waiter->answer ? NULL : &waiter->failure);
}

static bool open_item(struct stream *stream, struct item *item) {
    struct job *job = &stream->exchange->job;
    const struct job_mark mark = job_mark(job);
    const bool opened = job_try(job, render_head, item);
    job_rewind(job, mark);
    if (item->waiter.answer) {
        peer_owe(stream->exchange->peer, item->waiter.answer->budget);
        stream->largest = size_maximum(stream->largest, item->waiter.body.size);
        start_items(stream);
    }
    return opened;
}

static void close_item(struct stream *stream, struct item *item) {
    if (item->waiter.answer)
        answer_release(item->waiter.answer);
    item->waiter.answer = NULL;
    if (item->slack)
        budget_subtract(item->slack, item->claimed);
    free(stream->head.bytes);
    stream->head = (struct blob){0};
    stream->offset = 0;
    stream->sent++;
}

/* Copies the next piece of an open item, and closes the item after its last. */
static size_t copy_piece(struct stream *stream, struct item *item, char *out, size_t room) {
    const struct blob head = stream->head, body = item->waiter.body;
    const size_t total = head.size + (item->waiter.answer ? body.size - 1 : 0);
    const bool in_head = stream->offset < head.size;
    const size_t size = size_minimum(room, (in_head ? head.size : total) - stream->offset);
    memcpy(out, in_head ? head.bytes + stream->offset : body.bytes + 1 + stream->offset - head.size,
           size);
    stream->offset += size;
    if (stream->offset == total)
        close_item(stream, item);
    return size;
}

enum readiness { ITEM_READY, ITEM_PENDING, ITEM_ABANDONED };

static enum readiness check_item(struct stream *stream, const struct item *item, bool may_suspend) {
    pthread_mutex_lock(&stream->lock);
    enum readiness readiness = item->ready ? ITEM_READY : ITEM_PENDING;
    if (readiness == ITEM_PENDING && may_suspend) {
        if (exchange_suspend(stream->exchange))
            stream->awaited = item;
        else
            readiness = ITEM_ABANDONED;
    }
    pthread_mutex_unlock(&stream->lock);
    return readiness;
}

static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room) {
    struct stream *stream = context;
    (void)position;
    if (atomic_load(&stream->exchange->gone))
        return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t size = 0;
    while (size < room && stream->sent < stream->list.count) {
        struct item *item = &stream->items[stream->sent % stream->ahead];
        if (!stream->head.bytes) {
            start_items(stream);
            const enum readiness readiness = check_item(stream, item, size == 0);
            if (readiness == ITEM_PENDING)
                return (ssize_t)size;
            if (readiness == ITEM_ABANDONED || !open_item(stream, item))
                return MHD_CONTENT_READER_END_WITH_ERROR;
        }
        size += copy_piece(stream, item, out + size, room - size);
    }
    return size > 0 ? (ssize_t)size : MHD_CONTENT_READER_END_OF_STREAM;
}

/* Runs when the exchange's last reference goes, so no item is under way. */
static void destroy_stream(void *context) {
    struct stream *stream = context;
    while (stream->sent < stream->started)
        close_item(stream, &stream->items[stream->sent % stream->ahead]);
    pthread_mutex_destroy(&stream->lock);
}

void stream_reply(struct exchange *exchange) {
    struct job *job = &exchange->job;
    if (!service_has_room(exchange->server->service, &exchange->request))
        service_refuse(job, exchange->server->service, &exchange->request);
    const struct window *chunk = &exchange->request.order.window;
    struct stream *stream = JOB_NEW(job, struct stream);
    stream->exchange = exchange;
    stream->list = extent_stream_chunks(job, &exchange->request);
    stream->ahead =
        size_minimum(MOST_AHEAD, size_divide_up(MOST_CELLS_AHEAD, chunk->width * chunk->height));
    stream->items = JOB_ARRAY(job, struct item, stream->ahead);
    pthread_mutex_init(&stream->lock, NULL);
    job_defer(job, destroy_stream, stream);

    /* Borrowed now, while a refusal can still be a reply. */
    const struct job_mark mark = job_mark(job);
    job_charge(job, ITEM_SCRATCH);
    job_rewind(job, mark);
    reply_stream(exchange, read_stream, stream);
}
