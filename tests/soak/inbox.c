#include "tests/soak/inbox.h"

#include "tests/support/require.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>

enum { FIRST_CAPACITY = 120 << 10, LONGEST_REPLY = 64 << 20 };

const char *inbox_header(const struct inbox *inbox, const char *start) {
    for (const char *line = inbox->bytes; (line = strchr(line, '\n'));)
        if (strncasecmp(++line, start, strlen(start)) == 0)
            return line + strlen(start);
    return NULL;
}

static bool read_head(struct inbox *inbox, char *end) {
    end[3] = '\0';
    inbox->head_size = inbox->framed = (size_t)(end + 4 - inbox->bytes);
    if (strncmp(inbox->bytes, "HTTP/1.1 ", 9) != 0)
        return false;
    inbox->status = (int)strtol(inbox->bytes + 9, NULL, 10);
    const char *length = inbox_header(inbox, "Content-Length: ");
    inbox->length = length ? strtoul(length, NULL, 10) : SIZE_MAX;
    return length || inbox_header(inbox, "Transfer-Encoding: chunked");
}

/* Moves each whole chunk down to the end of the body. */
static enum inbox_state join_chunks(struct inbox *inbox) {
    for (;;) {
        char *line = inbox->bytes + inbox->framed, *end = inbox->bytes + inbox->size, *after;
        const char *line_end = memmem(line, (size_t)(end - line), "\r\n", 2);
        if (!line_end)
            return INBOX_WAITING;
        const size_t size = strtoul(line, &after, 16);
        if (after == line || after != line_end || size > LONGEST_REPLY)
            return INBOX_MALFORMED;
        const char *data = line_end + 2;
        if ((size_t)(end - data) < size + 2)
            return INBOX_WAITING;
        if (memcmp(data + size, "\r\n", 2) != 0)
            return INBOX_MALFORMED;
        memmove(inbox->bytes + inbox->head_size + inbox->body_size, data, size);
        inbox->body_size += size;
        inbox->framed = (size_t)(data + size + 2 - inbox->bytes);
        if (size == 0)
            return inbox->framed == inbox->size ? INBOX_WHOLE : INBOX_MALFORMED;
    }
}

static enum inbox_state parse(struct inbox *inbox) {
    if (inbox->head_size == 0) {
        char *end = memmem(inbox->bytes, inbox->size, "\r\n\r\n", 4);
        if (!end)
            return INBOX_WAITING;
        if (!read_head(inbox, end))
            return INBOX_MALFORMED;
    }
    if (inbox->length == SIZE_MAX)
        return join_chunks(inbox);
    inbox->body_size = inbox->size - inbox->head_size;
    if (inbox->body_size < inbox->length)
        return INBOX_WAITING;
    return inbox->body_size == inbox->length ? INBOX_WHOLE : INBOX_MALFORMED;
}

enum inbox_state inbox_read(struct inbox *inbox, int socket, size_t most) {
    if (inbox->size > LONGEST_REPLY)
        return INBOX_MALFORMED;
    if (inbox->size == inbox->capacity) {
        inbox->capacity = inbox->capacity ? 2 * inbox->capacity : FIRST_CAPACITY;
        inbox->bytes = realloc(inbox->bytes, inbox->capacity + 1);
        REQUIRE(inbox->bytes);
    }
    const size_t room = inbox->capacity - inbox->size;
    const ssize_t size =
        recv(socket, inbox->bytes + inbox->size, room < most ? room : most, MSG_DONTWAIT);
    if (size <= 0)
        return size < 0 && errno == EAGAIN ? INBOX_WAITING : INBOX_CLOSED;
    inbox->size += (size_t)size;
    inbox->bytes[inbox->size] = '\0';
    return parse(inbox);
}

void inbox_clear(struct inbox *inbox) {
    free(inbox->bytes);
    *inbox = (struct inbox){0};
}
