/* The second level of the cache: renderings by key, on disk or in Redis.
 *
 * It is only ever a short cut. Whatever goes wrong with it is a miss or a lost write, and it mends
 * itself once the fault has passed. All of it may be called from any thread. */
#pragma once

#include "api/render.h"
#include "server/settings.h"

enum { STORE_READERS = 4 }; /* the threads that call store_get */

struct store;

struct store_state {
    uint64_t hits, misses;
    uint64_t rejected; /* the misses that found a damaged or foreign entry */
    uint64_t writes, dropped_writes;
    uint64_t errors;
    size_t pending_writes;
    bool up;
};

/* NULL if the settings ask for none. Only a mistake in them fails the job: a store that cannot be
 * reached starts out down. It is closed with the job, after a short wait for pending writes. */
struct store *store_open(struct job *job, const struct settings *settings);

/* False while it is down, when there is no point in asking. It never waits. */
bool store_is_up(struct store *store);

/* True with a rendering whose bytes the caller frees. It may wait for a disk or the network. */
bool store_get(struct store *store, const struct digest *key, struct rendering *rendering);

/* Before the readers are joined: store_get, also where it is under way, stops waiting. */
void store_stop_reading(struct store *store);

/* Copies the rendering to be written later, or drops it. It never waits. */
void store_put(struct store *store, const struct digest *key, const struct rendering *rendering);

struct store_state store_state(struct store *store);
