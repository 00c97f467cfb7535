/* Changing the cache's file within a bound on the size of its folder.
 *
 * The file has a share of the bound, and old entries make way for new ones there. The rest is for
 * one transaction: each page that it changes is either new to the file or copied to the journal. */
#pragma once

#include "server/store/backend.h"
#include "server/store/database.h"

struct disk_budget {
    int64_t pages;         /* of the file */
    int64_t largest_entry; /* bytes, as are the others */
    int64_t step;          /* a transaction that has grown to this is committed */
    int64_t journal;       /* what it can reach by then */
};

struct disk_budget disk_budget_of(int64_t limit);

struct disk_changes {
    const struct digest *read; /* the keys to be moved to the back of the queue for eviction */
    size_t read_count;
    const struct write *batch;
};

/* Also takes up to 32 MB off a file that is too large. `timeout` is that of the readers. */
void disk_write(struct database *database, const struct disk_budget *budget, uint64_t timeout,
                struct disk_changes changes);
