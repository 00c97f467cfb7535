/* A budget: a bound on the memory that many jobs hold together. It counts, and allocates nothing.
 *
 * Only one who holds nothing may wait for it, so there is no deadlock. A job that is refused
 * halfway must give up what it has, and may then wait and start again. */
#pragma once

#include "generators/base/job.h"

#include <pthread.h>

struct budget {
    struct job_lender lender; /* lends whatever is free, and never waits */
    size_t limit;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t used;
    struct budget_turn *line; /* those who wait, in order */
};

/* It lasts as long as the job. */
struct budget *budget_create(struct job *job, size_t limit);

/* False if that much is not free. It never waits. */
bool budget_take(struct budget *budget, size_t size);

/* For memory that is there already, so it may pass the limit. */
void budget_add(struct budget *budget, size_t size);
void budget_subtract(struct budget *budget, size_t size);
size_t budget_used(struct budget *budget);
size_t budget_line_length(struct budget *budget);

/* The part of a budget that one job has set aside, for itself, its blocks and the memos that it
 * builds. It grows with their needs, and never shrinks. */
struct allowance {
    struct job_lender lender;
    struct budget *budget;
    atomic_size_t lent, held;
    size_t refused; /* the most that was needed in vain, or 0 */
};

/* Waits its turn for `size` bytes, or the limit if that is less. Once cancelled, it takes none. */
void allowance_open(struct allowance *allowance, struct budget *budget, size_t size,
                    const atomic_bool *cancelled);
void allowance_close(struct allowance *allowance);
