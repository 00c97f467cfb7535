#include "server/store/keeper.h"

#include "server/clock.h"
#include "server/store/backlog.h"
#include "server/store/breaker.h"
#include "server/store/entry.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define HOUSEKEEPING_INTERVAL CLOCK_SECOND

enum stage { STAGE_STARTING, STAGE_RUNNING, STAGE_STOPPING, STAGE_ABANDONED, STAGE_FINISHED };

/* The static functions are called with the lock held, and give it up for all that may block. */
struct keeper {
    struct links *links;
    uint64_t patience;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    enum stage stage;
    struct backlog backlog;
    struct breaker breaker;
    atomic_bool up; /* the breaker's health, to be read without the lock */
    uint64_t writes, dropped_writes, errors;
};

static bool wait_until(struct keeper *keeper, uint64_t time) {
    return clock_wait_until(&keeper->changed, &keeper->lock, time);
}

static void enter(struct keeper *keeper, enum stage stage) {
    keeper->stage = stage;
    pthread_cond_broadcast(&keeper->changed);
}

/* The cause may quote a server or a file. */
static void say(struct keeper *keeper, const char *news, struct failure cause) {
    for (char *letter = cause.detail; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == '\x7f')
            *letter = '?';
    pthread_mutex_unlock(&keeper->lock);
    fprintf(stderr, "worldseed: the cache at %s %s%s\n", links_backend(keeper->links)->name, news,
            cause.detail);
    pthread_mutex_lock(&keeper->lock);
}

static void tell_news(struct keeper *keeper) {
    struct breaker *breaker = &keeper->breaker;
    while (breaker_take_news(breaker, clock_now()))
        if (breaker->health == HEALTH_UP)
            say(keeper, "is back", (struct failure){0});
        else
            say(keeper,
                breaker->health == HEALTH_DOWN ? "is down: " : "takes no writes: ", breaker->fault);
}

static void go_down(struct keeper *keeper, const struct failure *fault) {
    breaker_trip(&keeper->breaker, HEALTH_DOWN, fault, clock_now());
    keeper->up = false;
    keeper->dropped_writes += backlog_clear(&keeper->backlog);
}

static bool renew(struct keeper *keeper) {
    struct failure fault = {0};
    pthread_mutex_unlock(&keeper->lock);
    const bool renewed = links_renew(keeper->links, &fault);
    pthread_mutex_lock(&keeper->lock);
    tell_news(keeper); /* a read may have failed meanwhile */
    keeper->errors += fault.kind != FAILURE_NONE;
    if (!renewed) {
        go_down(keeper, &fault);
        return false;
    }
    if (fault.kind != FAILURE_NONE && breaker_take_line(&keeper->breaker, clock_now()))
        say(keeper, "starts anew: ", fault);
    if (!keeper->up)
        keeper->breaker.health = HEALTH_UP;
    keeper->up = true;
    return true;
}

static bool put(struct keeper *keeper, const struct write *batch, struct failure *fault) {
    pthread_mutex_unlock(&keeper->lock);
    const bool written = links_put(keeper->links, batch, fault);
    pthread_mutex_lock(&keeper->lock);
    keeper->errors += !written;
    return written;
}

/* The second try is on a mended backend: a new file, or the server to which the name now leads. If
 * it can be read and still not be written, reads go on. */
static bool write_batch(struct keeper *keeper) {
    struct write *batch = backlog_take(&keeper->backlog);
    struct failure fault;
    const bool written =
        put(keeper, batch, &fault) || (keeper->up && renew(keeper) && put(keeper, batch, &fault));
    if (keeper->up && !written)
        breaker_trip(&keeper->breaker, HEALTH_READ_ONLY, &fault, clock_now());
    else if (keeper->up && batch)
        keeper->breaker.health = HEALTH_UP;
    *(written ? &keeper->writes : &keeper->dropped_writes) +=
        backlog_finish(&keeper->backlog, batch);
    return written;
}

static void work(struct keeper *keeper) {
    uint64_t housekeeping_at = 0;
    for (tell_news(keeper); keeper->stage == STAGE_RUNNING; tell_news(keeper)) {
        const uint64_t now = clock_now();
        if (now < keeper->breaker.retry_at) {
            wait_until(keeper, keeper->breaker.retry_at);
        } else if (!keeper->up) {
            renew(keeper);
        } else if (keeper->backlog.first || now >= housekeeping_at) {
            housekeeping_at = now + HOUSEKEEPING_INTERVAL;
            write_batch(keeper);
        } else {
            wait_until(keeper, housekeeping_at);
        }
    }
}

static void flush(struct keeper *keeper) {
    for (bool more = keeper->up; more && keeper->stage == STAGE_STOPPING;)
        more = write_batch(keeper) && keeper->backlog.first;
}

static void destroy(struct keeper *keeper) {
    backlog_clear(&keeper->backlog);
    pthread_cond_destroy(&keeper->changed);
    pthread_mutex_destroy(&keeper->lock);
    free(keeper);
}

static void *keep(void *context) {
    struct keeper *keeper = context;
    pthread_mutex_lock(&keeper->lock);
    renew(keeper);
    tell_news(keeper);
    if (keeper->stage == STAGE_STARTING)
        enter(keeper, STAGE_RUNNING);
    work(keeper);
    flush(keeper);
    pthread_mutex_unlock(&keeper->lock);
    links_destroy(keeper->links);

    pthread_mutex_lock(&keeper->lock);
    const bool abandoned = keeper->stage == STAGE_ABANDONED;
    enter(keeper, STAGE_FINISHED);
    pthread_mutex_unlock(&keeper->lock);
    if (abandoned)
        destroy(keeper);
    return NULL;
}

static void await_first_answer(struct keeper *keeper) {
    const uint64_t deadline = clock_now() + keeper->patience;
    while (keeper->stage == STAGE_STARTING && wait_until(keeper, deadline))
        continue;
    if (keeper->stage != STAGE_STARTING || keeper->up)
        return;
    go_down(keeper, &(struct failure){FAILURE_UNAVAILABLE, .detail = "it has not answered yet"});
    tell_news(keeper);
}

struct keeper *keeper_start(struct links *links, uint64_t patience) {
    struct keeper *keeper = calloc(1, sizeof *keeper);
    if (!keeper) {
        links_destroy(links);
        return NULL;
    }
    keeper->links = links;
    keeper->patience = patience;
    pthread_mutex_init(&keeper->lock, NULL);
    clock_create_condition(&keeper->changed);
    if (pthread_create(&keeper->thread, NULL, keep, keeper) != 0) {
        links_destroy(links);
        destroy(keeper);
        return NULL;
    }
    pthread_mutex_lock(&keeper->lock);
    await_first_answer(keeper);
    pthread_mutex_unlock(&keeper->lock);
    return keeper;
}

void keeper_stop(struct keeper *keeper) {
    const pthread_t thread = keeper->thread;
    const uint64_t deadline = clock_now() + keeper->patience;
    pthread_mutex_lock(&keeper->lock);
    enter(keeper, STAGE_STOPPING);
    while (keeper->stage != STAGE_FINISHED && wait_until(keeper, deadline))
        continue;
    const bool finished = keeper->stage == STAGE_FINISHED;
    keeper->stage = STAGE_ABANDONED;
    pthread_mutex_unlock(&keeper->lock);
    if (finished) {
        pthread_join(thread, NULL);
        destroy(keeper);
    } else {
        pthread_detach(thread);
    }
}

bool keeper_is_up(const struct keeper *keeper) {
    return keeper->up;
}

void keeper_report(struct keeper *keeper, const struct failure *fault) {
    pthread_mutex_lock(&keeper->lock);
    keeper->errors++;
    if (keeper->up)
        go_down(keeper, fault);
    pthread_cond_broadcast(&keeper->changed);
    pthread_mutex_unlock(&keeper->lock);
}

/* Room is reserved first, so that a write that is dropped costs no copy. */
void keeper_submit(struct keeper *keeper, const struct digest *key,
                   const struct rendering *rendering) {
    const size_t size = rendering->body.size + ENTRY_OVERHEAD;
    pthread_mutex_lock(&keeper->lock);
    const bool reserved = keeper->up && size <= links_backend(keeper->links)->largest_entry &&
                          backlog_reserve(&keeper->backlog, size);
    keeper->dropped_writes += !reserved;
    pthread_mutex_unlock(&keeper->lock);
    if (!reserved)
        return;

    struct write *write = malloc(sizeof *write + size);
    if (write) {
        *write = (struct write){.key = *key, .size = size};
        entry_pack(key, rendering, write->entry);
    }
    pthread_mutex_lock(&keeper->lock);
    if (write) {
        backlog_add(&keeper->backlog, write);
        pthread_cond_broadcast(&keeper->changed);
    } else {
        backlog_cancel(&keeper->backlog, size);
        keeper->dropped_writes++;
    }
    pthread_mutex_unlock(&keeper->lock);
}

struct store_state keeper_state(struct keeper *keeper) {
    pthread_mutex_lock(&keeper->lock);
    const struct store_state state = {.writes = keeper->writes,
                                      .dropped_writes = keeper->dropped_writes,
                                      .errors = keeper->errors,
                                      .pending_writes = keeper->backlog.count,
                                      .up = keeper->up};
    pthread_mutex_unlock(&keeper->lock);
    return state;
}
