#include "server/store/redis.h"

#include "generators/base/text.h"
#include "server/clock.h"
#include "server/store/entry.h"
#include "server/store/redis_url.h"
#include "server/store/redis_wire.h"

#include <netdb.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define KEY_PREFIX "worldseed:"

enum { EXPIRY_SECONDS = 24 * 60 * 60 };

struct redis {
    struct backend backend;
    struct redis_url url;
    pthread_mutex_t lock;
    struct redis_address address; /* as last resolved, so that no request waits for a resolver */
};

static struct redis_wire *wire_of(struct link *link) {
    return (struct redis_wire *)link;
}

static enum backend_result refusal(const redisReply *reply, struct failure *fault) {
    if (reply->type == REDIS_REPLY_ERROR)
        BACKEND_FAULT(fault, "%.200s", reply->str);
    else
        BACKEND_FAULT(fault, "it does not answer as Redis does");
    return BACKEND_FAILED;
}

static enum backend_result expect_ok(struct redis_wire *wire, struct terms terms) {
    redisReply *reply;
    enum backend_result result = redis_wire_receive(wire, terms, &reply);
    if (result != BACKEND_DONE)
        return result;
    if (reply->type != REDIS_REPLY_STATUS)
        result = refusal(reply, terms.fault);
    freeReplyObject(reply);
    return result;
}

static bool log_in(struct redis_wire *wire, const struct redis_url *url, struct terms terms) {
    const enum backend_result sent =
        *url->user ? redis_wire_send(wire, terms, "AUTH %s %s", url->user, url->password)
                   : redis_wire_send(wire, terms, "AUTH %s", url->password);
    if (sent == BACKEND_DONE && expect_ok(wire, terms) == BACKEND_DONE)
        return true;
    /* A server that does not know the command quotes its arguments. */
    if (text_after(terms.fault->detail, "ERR unknown command"))
        BACKEND_FAULT(terms.fault, "it has no AUTH command");
    return false;
}

static bool select_database(struct redis_wire *wire, int database, struct terms terms) {
    return redis_wire_send(wire, terms, "SELECT %d", database) == BACKEND_DONE &&
           expect_ok(wire, terms) == BACKEND_DONE;
}

static struct link *redis_connect(struct backend *backend, struct terms terms) {
    struct redis *redis = (struct redis *)backend;
    const struct redis_url *url = &redis->url;
    pthread_mutex_lock(&redis->lock);
    const struct redis_address address = redis->address;
    pthread_mutex_unlock(&redis->lock);
    struct redis_wire *wire = redis_wire_open(&address, terms);
    if (!wire)
        return NULL;
    if (((!*url->user && !*url->password) || log_in(wire, url, terms)) &&
        (url->database == 0 || select_database(wire, url->database, terms)))
        return (struct link *)wire;
    redis_wire_close(wire);
    return NULL;
}

static void redis_disconnect(struct link *link) {
    redis_wire_close(wire_of(link));
}

static bool try_address(struct redis *redis, const struct addrinfo *found, struct failure *fault) {
    struct redis_address address = {.size = found->ai_addrlen};
    memcpy(&address.socket, found->ai_addr, found->ai_addrlen);
    struct redis_wire *wire = redis_wire_open(
        &address, (struct terms){clock_now() + redis->backend.timeout, .fault = fault});
    if (!wire)
        return false;
    redis_wire_close(wire);
    pthread_mutex_lock(&redis->lock);
    redis->address = address;
    pthread_mutex_unlock(&redis->lock);
    *fault = (struct failure){0};
    return true;
}

/* The name is resolved each time, since a failover or a restart may have moved it. */
static bool redis_mend(struct backend *backend, struct failure *fault) {
    struct redis *redis = (struct redis *)backend;
    char port[16];
    snprintf(port, sizeof port, "%d", redis->url.port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *all;
    const int error = getaddrinfo(redis->url.host, port, &hints, &all);
    if (error != 0) {
        BACKEND_FAULT(fault, "cannot resolve its name: %s", gai_strerror(error));
        return false;
    }
    bool reached = false;
    for (const struct addrinfo *found = all; found && !reached; found = found->ai_next)
        reached = try_address(redis, found, fault);
    freeaddrinfo(all);
    return reached;
}

static enum backend_result read_entry(const redisReply *reply, struct blob *entry,
                                      struct failure *fault) {
    if (reply->type == REDIS_REPLY_NIL)
        return BACKEND_ABSENT;
    if (reply->type == REDIS_REPLY_ERROR && text_after(reply->str, "WRONGTYPE"))
        return BACKEND_FOREIGN;
    if (reply->type != REDIS_REPLY_STRING)
        return refusal(reply, fault);
    *entry = (struct blob){malloc(reply->len + 1), reply->len};
    if (!entry->bytes)
        return BACKEND_ABSENT;
    memcpy(entry->bytes, reply->str, reply->len);
    return BACKEND_DONE;
}

static enum backend_result redis_get(struct link *link, const struct digest *key,
                                     struct blob *entry, struct terms terms) {
    char name[DIGEST_HEX_LENGTH + 1];
    digest_hex(key, DIGEST_HEX_LENGTH, name);
    redisReply *reply;
    enum backend_result result =
        redis_wire_send(wire_of(link), terms, "GET " KEY_PREFIX "%s", name);
    if (result == BACKEND_DONE)
        result = redis_wire_receive(wire_of(link), terms, &reply);
    if (result != BACKEND_DONE)
        return result;
    result = read_entry(reply, entry, terms.fault);
    freeReplyObject(reply);
    return result;
}

static enum backend_result redis_put(struct link *link, const struct write *batch,
                                     struct terms terms) {
    enum backend_result result = BACKEND_DONE;
    for (const struct write *write = batch; write && result == BACKEND_DONE; write = write->next) {
        char name[DIGEST_HEX_LENGTH + 1];
        digest_hex(&write->key, DIGEST_HEX_LENGTH, name);
        result = redis_wire_send(wire_of(link), terms, "SET " KEY_PREFIX "%s %b EX %d", name,
                                 write->entry, write->size, EXPIRY_SECONDS);
    }
    for (const struct write *write = batch; write && result == BACKEND_DONE; write = write->next)
        result = expect_ok(wire_of(link), terms);
    return result;
}

static void redis_destroy(struct backend *backend) {
    struct redis *redis = (struct redis *)backend;
    pthread_mutex_destroy(&redis->lock);
    free(redis);
}

struct backend *redis_create(struct job *job, const char *url_text, uint64_t timeout) {
    static const struct backend_methods methods = {redis_mend, redis_connect,    redis_get,
                                                   redis_put,  redis_disconnect, redis_destroy};
    const struct redis_url url = redis_url_read(job, url_text);
    struct redis *redis = job_require_memory(job, malloc(sizeof *redis));
    *redis =
        (struct redis){{&methods, .largest_entry = ENTRY_LARGEST, .timeout = timeout}, .url = url};
    snprintf(redis->backend.name, sizeof redis->backend.name,
             strchr(url.host, ':') ? "redis://[%s]:%d/%d" : "redis://%s:%d/%d", url.host, url.port,
             url.database);
    pthread_mutex_init(&redis->lock, NULL);
    return &redis->backend;
}
