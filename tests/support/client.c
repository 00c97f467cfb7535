#include "tests/support/client.h"

#include "tests/support/require.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

struct client client_connect(int port) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct client client = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    REQUIRE(client.socket >= 0);
    REQUIRE(connect(client.socket, (const struct sockaddr *)&address, sizeof address) == 0);
    setsockopt(client.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    client.in = fdopen(client.socket, "r");
    REQUIRE(client.in);
    return client;
}

void client_close(struct client client) {
    fclose(client.in);
}

void client_write(struct client client, const char *bytes, size_t size) {
    /* A server that refuses a request may close early; its reply tells. */
    for (ssize_t sent = 0; size > 0 && sent >= 0; bytes += sent, size -= (size_t)sent)
        if ((sent = send(client.socket, bytes, size, MSG_NOSIGNAL)) < 0)
            return;
}

void client_send(struct client client, const char *method, const char *target, const char *headers,
                 const char *body) {
    const char *request =
        format("%s %s HTTP/1.1\r\n%s%s%s\r\n%s", method, target,
               strstr(headers, "Host:") ? "" : "Host: localhost\r\n", headers,
               body ? format("Content-Length: %zu\r\n", strlen(body)) : "", body ? body : "");
    client_write(client, request, strlen(request));
}

static void read_body(struct client client, struct reply *reply, size_t size) {
    reply->body = realloc(reply->body, reply->size + size + 1);
    REQUIRE(reply->body && fread(reply->body + reply->size, 1, size, client.in) == size);
    reply->size += size;
    reply->body[reply->size] = '\0';
}

static void read_chunked_body(struct client client, struct reply *reply) {
    char line[32];
    for (size_t size = 1; size > 0;) {
        REQUIRE(fgets(line, sizeof line, client.in));
        size = strtoul(line, NULL, 16);
        read_body(client, reply, size);
        REQUIRE(fgets(line, sizeof line, client.in) && strcmp(line, "\r\n") == 0);
    }
}

struct reply client_receive(struct client client, bool after_head) {
    enum { HEAD_SIZE = 4096 };
    struct reply reply = {.headers = remember(calloc(1, HEAD_SIZE))};
    for (size_t size = 0; !strstr(reply.headers, "\r\n\r\n"); size = strlen(reply.headers))
        if (!fgets(reply.headers + size, (int)(HEAD_SIZE - size), client.in))
            return (struct reply){.headers = reply.headers, .body = reply.headers + size};
    REQUIRE(strncmp(reply.headers, "HTTP/1.1 ", 9) == 0);
    reply.status = (int)strtol(reply.headers + 9, NULL, 10);

    if (after_head || reply.status == 100 || reply.status == 204 || reply.status == 304)
        read_body(client, &reply, 0);
    else if (*reply_header(reply, "Transfer-Encoding"))
        read_chunked_body(client, &reply);
    else
        read_body(client, &reply, strtoul(reply_header(reply, "Content-Length"), NULL, 10));
    remember(reply.body);
    return reply;
}

struct reply client_get(struct client client, const char *target) {
    client_send(client, "GET", target, "", NULL);
    return client_receive(client, false);
}

struct reply client_request(int port, const char *method, const char *target, const char *headers,
                            const char *body) {
    const struct client client = client_connect(port);
    client_send(client, method, target, headers, body);
    const struct reply reply = client_receive(client, strcmp(method, "HEAD") == 0);
    client_close(client);
    return reply;
}

const char *reply_header(struct reply reply, const char *name) {
    const char *line = strcasestr(reply.headers, format("\r\n%s: ", name));
    if (!line)
        return "";
    const char *value = line + strlen(name) + 4;
    return format("%.*s", (int)strcspn(value, "\r"), value);
}
