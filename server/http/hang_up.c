#include "server/http/hang_up.h"

#include "server/clock.h"

#include <sys/socket.h>

#ifndef POLLRDHUP
#define POLLRDHUP 0 /* then only a reset is seen */
#endif

#define A_WHILE (100 * CLOCK_MILLISECOND)

static bool has_gone(const struct pollfd *socket, struct vigil *vigil, uint64_t now) {
    static const char probe[] = "HTTP/1.1 100 Continue\r\n\r\n";
    if (socket->revents & (POLLERR | POLLHUP))
        return true;
    if (!(socket->revents & POLLRDHUP)) {
        vigil->stayed = now > vigil->start + A_WHILE;
        return false;
    }
    if (vigil->may_probe && !vigil->probed && (socket->revents & POLLOUT)) {
        vigil->probed = true;
        send(socket->fd, probe, sizeof probe - 1, MSG_DONTWAIT | MSG_NOSIGNAL);
        /* A reset from nearby is here already. */
        struct pollfd again = {.fd = socket->fd};
        return poll(&again, 1, 0) > 0;
    }
    return !vigil->may_probe && vigil->stayed;
}

void hang_up_finish(struct hang_up_batch *batch) {
    if (batch->count > 0 && poll(batch->sockets, batch->count, 0) >= 0)
        for (size_t i = 0; i < batch->count; i++)
            if (has_gone(&batch->sockets[i], batch->vigils[i], batch->now))
                atomic_store(batch->vigils[i]->gone, true);
    batch->count = 0;
}

void hang_up_add(struct hang_up_batch *batch, int socket, struct vigil *vigil) {
    batch->sockets[batch->count] = (struct pollfd){.fd = socket, .events = POLLRDHUP | POLLOUT};
    batch->vigils[batch->count] = vigil;
    if (++batch->count == HANG_UP_BATCH_SIZE)
        hang_up_finish(batch);
}

/* Shutting our side loses no data. */
void hang_up_remind(int socket) {
    if (poll(&(struct pollfd){.fd = socket, .events = POLLRDHUP}, 1, 0) > 0)
        shutdown(socket, SHUT_RD);
}
