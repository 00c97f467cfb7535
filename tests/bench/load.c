/* A load generator that leaves the server as the bottleneck. One that reads the bodies, as wrk
 * does, fills its own core first at these sizes; this one has the kernel drop them. */
#include "tests/bench/bench.h"

#include "tests/support/client.h"
#include "tests/support/require.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>

enum { CONNECTIONS = 32 };

/* `left` is what remains of the body being received, or 0 between replies. */
static size_t receive_some(int socket, size_t left) {
    char head[512];
    if (left > 0) {
        const ssize_t dropped = recv(socket, NULL, left, MSG_TRUNC);
        REQUIRE(dropped > 0);
        return left - (size_t)dropped;
    }
    const ssize_t size = recv(socket, head, sizeof head - 1, 0);
    REQUIRE(size > 0);
    head[size] = '\0';
    const char *length = strstr(head, "Content-Length: "), *end = strstr(head, "\r\n\r\n");
    REQUIRE(strncmp(head, "HTTP/1.1 200", 12) == 0 && length && end);
    return receive_some(socket, strtoul(length + 16, NULL, 10) - (size_t)(head + size - end - 4));
}

double bench_seconds_a_request(int port, const char *target, int requests) {
    const char *request = format("GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", target);
    struct client clients[CONNECTIONS];
    struct pollfd sockets[CONNECTIONS];
    size_t left[CONNECTIONS] = {0};
    for (int i = 0; i < CONNECTIONS; i++) {
        clients[i] = client_connect(port);
        sockets[i] = (struct pollfd){clients[i].socket, POLLIN, 0};
    }

    const double start = bench_seconds();
    for (int i = 0; i < CONNECTIONS; i++)
        client_write(clients[i], request, strlen(request));
    for (int answered = 0; answered < requests;) {
        REQUIRE(poll(sockets, CONNECTIONS, 5000) > 0);
        for (int i = 0; i < CONNECTIONS; i++) {
            if (!sockets[i].revents)
                continue;
            left[i] = receive_some(sockets[i].fd, left[i]);
            if (left[i] == 0 && ++answered <= requests - CONNECTIONS)
                client_write(clients[i], request, strlen(request));
        }
    }
    const double seconds = bench_seconds() - start;
    for (int i = 0; i < CONNECTIONS; i++)
        client_close(clients[i]);
    return seconds / requests;
}
