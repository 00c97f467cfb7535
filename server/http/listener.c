#include "server/http/listener.h"

#include "generators/base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The descriptor, or -1 with errno set. */
static int listen_at(const struct addrinfo *address) {
    const int listener = socket(address->ai_family, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0)
        return listener;
    const int error = errno;
    close(listener);
    errno = error;
    return -1;
}

static int open_socket(struct job *job, const struct settings *settings) {
    const char *port = text_format(job, "%" PRId64, settings->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    const int status = getaddrinfo(settings->host, port, &hints, &addresses);
    if (status != 0)
        job_fail(job, FAILURE_INVALID, "host", "cannot listen on %s: %s", settings->host,
                 gai_strerror(status));
    const int listener = listen_at(addresses);
    const int error = errno;
    freeaddrinfo(addresses);
    if (listener < 0)
        job_fail(job, FAILURE_UNAVAILABLE, "port", "cannot listen on %s port %s: %s",
                 settings->host, port, strerror(error));
    return listener;
}

static const char *describe_address(struct job *job, const char *host, int listener) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char port[NI_MAXSERV] = "0";
    if (getsockname(listener, (struct sockaddr *)&address, &size) == 0)
        getnameinfo((struct sockaddr *)&address, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    return text_format(job, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

struct listener listener_open(struct job *job, const struct settings *settings) {
    const int socket = open_socket(job, settings);
    return (struct listener){socket, describe_address(job, settings->host, socket)};
}
