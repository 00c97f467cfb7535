/* The writes that wait their turn, oldest first and bounded in bytes. Its user holds a lock. */
#pragma once

#include "server/store/backend.h"

enum { BACKLOG_MOST_BYTES = 32 << 20 };

/* It starts as zeros. A batch counts until it is finished. */
struct backlog {
    struct write *first, *last;
    size_t count, bytes;
};

/* Makes room for a write with an entry of this size, which must then be added or cancelled. */
bool backlog_reserve(struct backlog *backlog, size_t size);
void backlog_cancel(struct backlog *backlog, size_t size);
void backlog_add(struct backlog *backlog, struct write *write);

/* As many of the oldest as suit one transaction or pipeline; NULL if there are none. */
struct write *backlog_take(struct backlog *backlog);

/* These free a batch, or all that was not taken, and return the number of writes. */
size_t backlog_finish(struct backlog *backlog, struct write *batch);
size_t backlog_clear(struct backlog *backlog);
