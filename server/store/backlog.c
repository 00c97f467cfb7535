#include "server/store/backlog.h"

#include <stdlib.h>

enum { BATCH_MOST_WRITES = 128, BATCH_MOST_BYTES = 1 << 20 };

bool backlog_reserve(struct backlog *backlog, size_t size) {
    if (sizeof(struct write) + size > BACKLOG_MOST_BYTES - backlog->bytes)
        return false;
    backlog->bytes += sizeof(struct write) + size;
    backlog->count++;
    return true;
}

void backlog_cancel(struct backlog *backlog, size_t size) {
    backlog->bytes -= sizeof(struct write) + size;
    backlog->count--;
}

void backlog_add(struct backlog *backlog, struct write *write) {
    write->next = NULL;
    *(backlog->first ? &backlog->last->next : &backlog->first) = write;
    backlog->last = write;
}

struct write *backlog_take(struct backlog *backlog) {
    struct write *batch = backlog->first, *last = batch;
    if (!batch)
        return NULL;
    size_t bytes = batch->size;
    for (size_t count = 1; last->next && count < BATCH_MOST_WRITES; count++) {
        bytes += last->next->size;
        if (bytes > BATCH_MOST_BYTES)
            break;
        last = last->next;
    }
    backlog->first = last->next;
    last->next = NULL;
    return batch;
}

size_t backlog_finish(struct backlog *backlog, struct write *batch) {
    size_t count = 0;
    for (struct write *next; batch; batch = next, count++) {
        next = batch->next;
        backlog_cancel(backlog, batch->size);
        free(batch);
    }
    return count;
}

size_t backlog_clear(struct backlog *backlog) {
    struct write *all = backlog->first;
    backlog->first = NULL;
    return backlog_finish(backlog, all);
}
