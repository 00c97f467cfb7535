/* The watch over the connections: what libmicrohttpd does not do for them. It refuses none at its
 * limit but leaves them waiting, its timeout starts anew with each byte, and it does not notice
 * when the client of a suspended one hangs up.
 *
 * A thread of ours sweeps them, and the service's flights, every few milliseconds. A request thus
 * pays no system call for being watched. */
#pragma once

#include "server/address.h"
#include "server/http/hang_up.h"
#include "server/http/pace.h"
#include "server/service.h"

struct watch;

/* One connection. Its functions are for the connection's own thread, but for peer_end_wait. */
struct peer {
    struct watch *watch;
    int socket;
    struct address address;
    bool trusted;        /* it is one of --trusted-proxies */
    atomic_bool surplus; /* it came past the limit, and its request found no room either */

    /* The rest is the watch's. */
    struct peer *next, **link;
    atomic_bool between_requests;
    _Atomic uint64_t deadline;
    struct vigil vigil;
    _Atomic(struct budget *) creditor; /* the budget of the answer that is being sent, or NULL */
    struct pace pace;
};

struct watch_state {
    size_t connections, limit;
    uint64_t refused, cut;
};

/* `limit` is the most connections that are served. Its thread stops with the job. */
struct watch *watch_start(struct job *job, const struct settings *settings, size_t limit,
                          struct service *service);
struct watch_state watch_state(struct watch *watch);

/* NULL if there is no memory. It must be destroyed before its socket is closed. */
struct peer *peer_create(struct watch *watch, int socket, const struct sockaddr *address);
void peer_destroy(struct peer *peer);

/* The clock of a request runs from its first line until it has all arrived. */
void peer_begin_request(struct peer *peer, uint64_t now);
void peer_count_upload(struct peer *peer, size_t size);

/* Stops the clock. False if it is too late: the connection has been cut, and must get no reply. */
bool peer_begin_reply(struct peer *peer);
void peer_end_reply(struct peer *peer, uint64_t now);
bool peer_was_cut(const struct peer *peer);

/* Until the reply ends, a client that reads too slowly is cut if jobs wait for this memory. */
static inline void peer_owe(struct peer *peer, struct budget *creditor) {
    atomic_store_explicit(&peer->creditor, creditor, memory_order_relaxed);
}

/* While it is suspended, `gone` is set if the client leaves. To find that out, the watch may send
 * an interim response if `may_probe`. */
void peer_begin_wait(struct peer *peer, atomic_bool *gone, bool may_probe);
void peer_end_wait(struct peer *peer);

/* Why a surplus connection is refused. */
struct failure watch_surplus_failure(const struct watch *watch);
