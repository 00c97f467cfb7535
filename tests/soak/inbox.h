/* One HTTP/1.1 reply, gathered from a socket piece by piece, without ever waiting. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* It starts out zero. */
struct inbox {
    char *bytes; /* the head, with a terminator for its last line feed, and then the body */
    size_t size, capacity;
    size_t head_size; /* 0 until the head is whole */
    size_t body_size; /* so far, without the framing of chunks */
    size_t framed;    /* where the next chunk starts */
    size_t length;    /* SIZE_MAX if it comes in chunks */
    int status;
};

enum inbox_state { INBOX_WAITING, INBOX_WHOLE, INBOX_CLOSED, INBOX_MALFORMED };

/* Takes at most `most` bytes. */
enum inbox_state inbox_read(struct inbox *inbox, int socket, size_t most);
void inbox_clear(struct inbox *inbox);

/* What follows a header line that starts so, such as "Retry-After: "; or NULL. */
const char *inbox_header(const struct inbox *inbox, const char *start);

static inline const char *inbox_body(const struct inbox *inbox) {
    return inbox->bytes + inbox->head_size;
}
