/* Telling whether a waiting client has gone.
 *
 * TCP shows the same end of input for a client that has closed its socket and for one that has only
 * finished sending, as `nc -N` does. They differ in what they do with more bytes: the first answers
 * with a reset. So such a client is sent a 100 Continue, which any HTTP/1.1 client skips. Where
 * that cannot be sent, it has gone if its input ends well after its request did. */
#pragma once

#include <poll.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What is known of one client's wait. */
struct vigil {
    atomic_bool *gone; /* set when it has; NULL while it does not wait */
    uint64_t start;
    bool may_probe, probed;
    bool stayed; /* its input was still open a while after the start */
};

enum { HANG_UP_BATCH_SIZE = 256 };

/* Clients to be looked at, many to a system call. */
struct hang_up_batch {
    uint64_t now;
    size_t count;
    struct pollfd sockets[HANG_UP_BATCH_SIZE];
    struct vigil *vigils[HANG_UP_BATCH_SIZE];
};

/* No one else may write to the socket until the batch is finished. */
void hang_up_add(struct hang_up_batch *batch, int socket, struct vigil *vigil);
void hang_up_finish(struct hang_up_batch *batch);

/* libmicrohttpd misses a hang-up that arrives with the last bytes of an unfinished request, and
 * would wait for the rest. Call this when more of a body is awaited, to tell it again. */
void hang_up_remind(int socket);
