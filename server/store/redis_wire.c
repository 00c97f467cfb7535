#include "server/store/redis_wire.h"

#include "generators/base/integers.h"
#include "server/clock.h"
#include "server/store/entry.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10, LONGEST_LINE = 4096, LONGEST_POLL_MS = 100, KEEPALIVE_SECONDS = 30 };

struct redis_wire {
    int socket;
    redisReader *reader;
};

static enum backend_result fail(struct terms terms, const char *cause) {
    BACKEND_FAULT(terms.fault, "%s", cause);
    return BACKEND_FAILED;
}

/* For an errno, or for 0 at the end of the stream. */
static enum backend_result lose(struct terms terms, int error) {
    fail(terms, error ? strerror(error) : "it closed the connection");
    return BACKEND_STALE;
}

static bool should_wait(void) {
    return errno == EAGAIN || errno == EINTR;
}

static enum backend_result await(const struct redis_wire *wire, short event, struct terms terms) {
    struct pollfd watch = {wire->socket, .events = event};
    for (uint64_t now; (now = clock_now()) < terms.deadline;) {
        if (terms.given_up && *terms.given_up)
            break;
        const size_t left = (terms.deadline - now) / CLOCK_MILLISECOND + 1;
        if (poll(&watch, 1, (int)size_minimum(left, LONGEST_POLL_MS)) > 0)
            return BACKEND_DONE;
    }
    return fail(terms, "no answer within --cache-timeout-ms");
}

/* Keep-alives stop a firewall from forgetting an idle connection, which would cost a timeout. */
static void tune(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &(int){KEEPALIVE_SECONDS}, sizeof(int));
}

static enum backend_result dial(struct redis_wire *wire, const struct redis_address *address,
                                struct terms terms) {
    wire->socket = socket(address->socket.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (wire->socket < 0)
        return lose(terms, errno);
    tune(wire->socket);
    if (connect(wire->socket, (const struct sockaddr *)&address->socket, address->size) != 0 &&
        errno != EINPROGRESS)
        return lose(terms, errno);
    if (await(wire, POLLOUT, terms) != BACKEND_DONE)
        return BACKEND_FAILED;
    int error = 0;
    getsockopt(wire->socket, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    return error ? lose(terms, error) : BACKEND_DONE;
}

struct redis_wire *redis_wire_open(const struct redis_address *address, struct terms terms) {
    struct redis_wire *wire = calloc(1, sizeof *wire);
    if (!wire || !(wire->reader = redisReaderCreate())) {
        free(wire);
        fail(terms, strerror(ENOMEM));
        return NULL;
    }
    if (dial(wire, address, terms) == BACKEND_DONE)
        return wire;
    redis_wire_close(wire);
    return NULL;
}

void redis_wire_close(struct redis_wire *wire) {
    if (wire->socket >= 0)
        close(wire->socket);
    redisReaderFree(wire->reader);
    free(wire);
}

static enum backend_result send_all(const struct redis_wire *wire, const char *bytes, size_t size,
                                    struct terms terms) {
    for (size_t done = 0;;) {
        const ssize_t sent = send(wire->socket, bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && !should_wait())
            return lose(terms, errno);
        done += sent > 0 ? (size_t)sent : 0;
        if (done == size)
            return BACKEND_DONE;
        if (await(wire, POLLOUT, terms) != BACKEND_DONE)
            return BACKEND_FAILED;
    }
}

enum backend_result redis_wire_send(struct redis_wire *wire, struct terms terms, const char *format,
                                    ...) {
    char *command;
    va_list arguments;
    va_start(arguments, format);
    const int size = redisvFormatCommand(&command, format, arguments);
    va_end(arguments);
    if (size < 0)
        return fail(terms, strerror(ENOMEM));
    const enum backend_result result = send_all(wire, command, (size_t)size, terms);
    redisFreeCommand(command);
    return result;
}

static enum backend_result read_more(struct redis_wire *wire, struct terms terms) {
    if (await(wire, POLLIN, terms) != BACKEND_DONE)
        return BACKEND_FAILED;
    char block[READ_SIZE];
    const ssize_t size = recv(wire->socket, block, sizeof block, 0);
    if (size < 0 && should_wait())
        return BACKEND_DONE;
    if (size <= 0)
        return lose(terms, size < 0 ? errno : 0);
    if (redisReaderFeed(wire->reader, block, (size_t)size) != REDIS_OK)
        return fail(terms, wire->reader->errstr);
    return BACKEND_DONE;
}

/* hiredis believes whatever length a reply announces, so we look at the first line before it does.
 * What passes here ends within ENTRY_LARGEST bytes. */
static enum backend_result vet_next_reply(struct redis_wire *wire, struct terms terms) {
    for (;;) {
        const char *line = wire->reader->buf + wire->reader->pos;
        const size_t unread = wire->reader->len - wire->reader->pos;
        const bool whole = memmem(line, unread, "\r\n", 2);
        if ((unread > 0 && *line != '+' && *line != '-' && *line != '$') ||
            (!whole && unread > LONGEST_LINE))
            return fail(terms, "it does not answer as Redis does");
        if (whole && *line == '$' && strtoll(line + 1, NULL, 10) > ENTRY_LARGEST) {
            fail(terms, "it sends too long a reply");
            return BACKEND_FOREIGN;
        }
        if (whole)
            return BACKEND_DONE;
        const enum backend_result result = read_more(wire, terms);
        if (result != BACKEND_DONE)
            return result;
    }
}

enum backend_result redis_wire_receive(struct redis_wire *wire, struct terms terms,
                                       redisReply **reply) {
    enum backend_result result = vet_next_reply(wire, terms);
    for (; result == BACKEND_DONE; result = read_more(wire, terms)) {
        void *parsed = NULL;
        if (redisReaderGetReply(wire->reader, &parsed) != REDIS_OK)
            return fail(terms, wire->reader->errstr);
        if ((*reply = parsed))
            break;
    }
    return result;
}
