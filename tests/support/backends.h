/* What a store keeps its entries in, seen from outside: a real Redis, and the cache's folder. */
#pragma once

#include "server/clock.h"
#include "tests/runner/runner.h"
#include "tests/support/process.h"

#include <poll.h>
#include <sqlite3.h>

/* For what another thread or process is about to bring about. */
#define AWAIT(condition)                                                                           \
    for (const uint64_t give_up = clock_now() + 60 * CLOCK_SECOND; !(condition); poll(NULL, 0, 1)) \
    EXPECT(clock_now() < give_up, "waited in vain for %s", #condition)

/* A port of 127.0.0.1 that is held for the whole test, so that nobody else can answer on it. Until
 * something listens there, it refuses connections. */
struct held_port {
    int socket, number;
};

struct held_port hold_port(void);

/* These return when it has happened. The server is killed when the test ends. */
struct server redis_start(int port, const char *flags);
void redis_kill(struct server redis);
void redis_freeze(struct server redis);
void redis_thaw(struct server redis);

/* What redis-cli prints, without its last newline. */
const char *redis_say(struct server redis, const char *arguments);

/* The folder does not exist until a store makes it. */
const char *cache_folder(void);
const char *cache_file(void);

/* Of the file and its journal. While a store writes, it is at most what they had at one moment. */
int64_t cache_folder_size(void);

/* Runs SQL on the file, and returns the first value of the last row, or "". */
const char *cache_sql(const char *sql);

/* Shuts out readers and writers, until it is closed. */
sqlite3 *cache_lock(void);

/* Overwrites the file in place, from `offset` to its end. */
void cache_scribble(long offset);

/* As a full disk does, makes writes past this size fail in a process; 0 is our own, and -1 lifts.
 */
void limit_file_size(pid_t process, int64_t size);
