#include "tests/soak/load.h"

#include "generators/base/hash.h"
#include "server/clock.h"
#include "tests/support/require.h"

#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    CLOSING_PERCENT = 5,
    LEAVING_PERCENT = 5,
    SLOW_PERCENT = 1,
    SLOW_PERCENT_OF_LARGE = 25,
    MOST_SLOW_READERS = 64,
    SLOW_BYTES_A_TICK = 1024,
    PATIENCE_MILLISECONDS = 200, /* of one who leaves, at most */
    TICK_MILLISECONDS = 10,
    SILENCE_SECONDS = 150, /* beyond the server's --max-seconds, so it has hung */
};

enum manner { MANNER_PLAIN, MANNER_CLOSING, MANNER_LEAVING, MANNER_SLOW };

struct connection {
    int socket;
    bool busy;
    const struct target *target; /* the latest */
    enum manner manner;
    uint64_t due, deadline;
    struct inbox inbox;
};

struct load {
    struct load_plan plan;
    struct tally tally;
    int poller;
    struct connection *connections;
    struct connection **idle; /* a ring, so that all take their turn */
    size_t idle_start, idle_count;
    size_t slow_readers;
    uint64_t end;
};

/* One sequence for the process, so that no load repeats the one before it. */
static uint64_t draw(void) {
    static uint64_t count;
    return hash_index(0, count++);
}

static void set_option(int socket, int level, int name, int value) {
    REQUIRE(setsockopt(socket, level, name, &value, sizeof value) == 0);
}

/* A slow reader's is read on ticks. It gets the small packets and window of a poor network, or the
 * kernel would take any reply off the server's hands at once. */
static void open_socket(struct load *load, struct connection *connection, bool slow) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)load->plan.port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int opened = connection->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(opened >= 0);
    if (slow) {
        set_option(opened, IPPROTO_TCP, TCP_MAXSEG, 1400);
        set_option(opened, SOL_SOCKET, SO_RCVBUF, 16 << 10);
    }
    REQUIRE(connect(opened, (const struct sockaddr *)&address, sizeof address) == 0);
    struct epoll_event event = {EPOLLIN, {.ptr = connection}};
    REQUIRE(slow || epoll_ctl(load->poller, EPOLL_CTL_ADD, opened, &event) == 0);
}

static void reopen(struct load *load, struct connection *connection, bool slow) {
    close(connection->socket);
    open_socket(load, connection, slow);
    load->tally.reopened++;
}

static void make_idle(struct load *load, struct connection *connection) {
    load->slow_readers -= connection->manner == MANNER_SLOW;
    connection->manner = MANNER_PLAIN;
    connection->busy = false;
    inbox_clear(&connection->inbox);
    load->idle[(load->idle_start + load->idle_count++) % load->plan.connections] = connection;
}

static enum manner pick_manner(const struct load *load, const struct target *target) {
    if (load->plan.rate == 0)
        return MANNER_PLAIN;
    const bool large = target->kind == KIND_STREAM || target->kind == KIND_HEAVY;
    const uint64_t percent = draw() % 100;
    if (percent < CLOSING_PERCENT + LEAVING_PERCENT)
        return percent < CLOSING_PERCENT ? MANNER_CLOSING : MANNER_LEAVING;
    const bool slow = percent >= 100 - (large ? SLOW_PERCENT_OF_LARGE : SLOW_PERCENT);
    return slow && load->slow_readers < MOST_SLOW_READERS ? MANNER_SLOW : MANNER_PLAIN;
}

static void send_request(const struct connection *connection) {
    const struct target *target = connection->target;
    const char *body = target->body ? target->body : "";
    char text[1024];
    const int size = snprintf(
        text, sizeof text, "%s %s HTTP/1.1\r\nHost: localhost\r\n%s%sContent-Length: %zu\r\n\r\n%s",
        target->method, target->path, target->headers,
        connection->manner == MANNER_CLOSING ? "Connection: close\r\n" : "", strlen(body), body);
    REQUIRE(size > 0 && (size_t)size < sizeof text);
    send(connection->socket, text, (size_t)size, MSG_NOSIGNAL); /* a failure shows in reading */
}

static void ask(struct load *load, uint64_t due) {
    if (load->idle_count == 0) {
        load->tally.unsent++;
        return;
    }
    struct connection *connection = load->idle[load->idle_start++ % load->plan.connections];
    load->idle_count--;
    connection->busy = true;
    connection->target = targets_pick(load->plan.targets, draw());
    connection->manner = pick_manner(load, connection->target);
    connection->due = due;
    connection->deadline = due + (connection->manner == MANNER_LEAVING
                                      ? draw() % (PATIENCE_MILLISECONDS * CLOCK_MILLISECOND)
                                      : SILENCE_SECONDS * CLOCK_SECOND);
    if (connection->manner == MANNER_SLOW) {
        load->slow_readers++;
        reopen(load, connection, true);
    }
    send_request(connection);
}

static void finish(struct load *load, struct connection *connection) {
    const struct inbox *reply = &connection->inbox;
    const bool slow = connection->manner == MANNER_SLOW;
    const double milliseconds = clock_to_seconds(clock_now() - connection->due) * 1000;
    tally_reply(&load->tally, connection->target, reply, slow ? -1 : milliseconds);
    load->tally.slow_reads += slow && reply->status == 200;
    if (slow || connection->manner == MANNER_CLOSING || inbox_header(reply, "Connection: close"))
        reopen(load, connection, false);
    make_idle(load, connection);
}

static void fail(struct load *load, struct connection *connection, const char *cause) {
    tally_wrong(&load->tally, connection->target, cause);
    reopen(load, connection, false);
    if (connection->busy)
        make_idle(load, connection);
}

static void receive(struct load *load, struct connection *connection, size_t most) {
    if (!connection->busy) {
        fail(load, connection, "bytes or a close after the reply");
        return;
    }
    const enum inbox_state state = inbox_read(&connection->inbox, connection->socket, most);
    if (state == INBOX_WHOLE)
        finish(load, connection);
    else if (state != INBOX_WAITING)
        fail(load, connection, state == INBOX_CLOSED ? "closed before its end" : "badly framed");
}

/* Half of those who leave close, and half reset. */
static void leave(struct load *load, struct connection *connection) {
    const struct linger linger = {.l_onoff = (int)(draw() % 2)};
    REQUIRE(setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &linger, sizeof linger) == 0);
    load->tally.outcomes[connection->target->kind][OUTCOME_LEFT]++;
    reopen(load, connection, false);
    make_idle(load, connection);
}

/* Slow readers hurry once the load is over. */
static void tick(struct load *load, uint64_t now) {
    for (size_t i = 0; i < load->plan.connections; i++) {
        struct connection *connection = &load->connections[i];
        if (!connection->busy)
            continue;
        if (now > connection->deadline && connection->manner == MANNER_LEAVING)
            leave(load, connection);
        else if (now > connection->deadline)
            fail(load, connection, "no reply");
        else if (connection->manner == MANNER_SLOW)
            receive(load, connection, now < load->end ? SLOW_BYTES_A_TICK : SIZE_MAX);
    }
}

static void receive_ready(struct load *load) {
    enum { MOST_EVENTS = 64 };
    struct epoll_event events[MOST_EVENTS];
    const int count = epoll_wait(load->poller, events, MOST_EVENTS, 1);
    for (int i = 0; i < count; i++)
        receive(load, events[i].data.ptr, SIZE_MAX);
}

static void run(struct load *load) {
    const struct load_plan plan = load->plan;
    uint64_t now = clock_now(), due = now, next_tick = now;
    load->end = now + clock_from_seconds(plan.seconds);
    while (load->idle_count > 0)
        ask(load, now);
    for (; now < load->end || load->idle_count < plan.connections; now = clock_now()) {
        while (plan.rate == 0 && now < load->end && load->idle_count > 0)
            ask(load, now);
        while (plan.rate > 0 && due <= now && due < load->end) {
            ask(load, due);
            due += clock_from_seconds(-log(1 - hash_fraction(draw())) / plan.rate);
        }
        if (now >= next_tick) {
            tick(load, now);
            next_tick = now + TICK_MILLISECONDS * CLOCK_MILLISECOND;
        }
        receive_ready(load);
    }
}

struct tally load_run(struct load_plan plan) {
    struct load load = {
        .plan = plan,
        .poller = epoll_create1(EPOLL_CLOEXEC),
        .connections = remember(calloc(plan.connections, sizeof(struct connection))),
        .idle = remember(calloc(plan.connections, sizeof(struct connection *))),
    };
    REQUIRE(load.poller >= 0 && plan.connections > 0);
    for (size_t i = 0; i < plan.connections; i++) {
        open_socket(&load, &load.connections[i], false);
        make_idle(&load, &load.connections[i]);
    }
    run(&load);
    for (size_t i = 0; i < plan.connections; i++)
        close(load.connections[i].socket);
    close(load.poller);
    return load.tally;
}
