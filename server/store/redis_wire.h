/* One connection to Redis. hiredis writes the commands and reads the replies, but the socket is
 * ours: hiredis times each read and write alone, so a server that trickles would outlast it. */
#pragma once

#include "server/store/backend.h"

#include <hiredis/hiredis.h>
#include <sys/socket.h>

struct redis_address {
    struct sockaddr_storage socket;
    socklen_t size;
};

struct redis_wire;

/* NULL if that failed. */
struct redis_wire *redis_wire_open(const struct redis_address *address, struct terms terms);
void redis_wire_close(struct redis_wire *wire);

/* Takes the arguments of redisFormatCommand. Several commands may be sent before any reply. */
enum backend_result redis_wire_send(struct redis_wire *wire, struct terms terms, const char *format,
                                    ...);

/* A status, an error, a string or nil, which the caller frees. A string that is too long to be an
 * entry is BACKEND_FOREIGN, and is not read. */
enum backend_result redis_wire_receive(struct redis_wire *wire, struct terms terms,
                                       redisReply **reply);
