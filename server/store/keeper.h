/* The store's one thread. It does all that no request should wait for: it writes, it brings the
 * backend back after a fault, and it tells the operator on standard error. */
#pragma once

#include "server/store/links.h"
#include "server/store/store.h"

struct keeper;

/* Takes the links, also when it gives NULL. Waits for the backend's first answer, but for no
 * more than `patience` nanoseconds. */
struct keeper *keeper_start(struct links *links, uint64_t patience);

/* Waits as long again for pending writes. A thread that is still stuck then, in a resolver or on a
 * disk, is left to clean up after itself. */
void keeper_stop(struct keeper *keeper);

bool keeper_is_up(const struct keeper *keeper);

/* A read has failed, so the store is down until the keeper finds otherwise. */
void keeper_report(struct keeper *keeper, const struct failure *fault);

void keeper_submit(struct keeper *keeper, const struct digest *key,
                   const struct rendering *rendering);

/* All but the counts of reads. */
struct store_state keeper_state(struct keeper *keeper);
