/* An answer: a rendering that the cache and any number of replies share by reference.
 *
 * Its memory always counts somewhere: against the cache while it is there, and otherwise against
 * the budget of the jobs that made it. So clients that read slowly cannot pile answers up. */
#pragma once

#include "api/render.h"
#include "server/budget.h"
#include "server/table.h"

struct answer {
    struct table_node node;
    atomic_size_t references;
    struct budget *budget;
    struct rendering rendering;
    struct blob gzip; /* empty until someone asks for it */
    bool proven;      /* it was asked for again while it was in the cache */
};

/* Takes the rendering's bytes, and frees them if it returns NULL for lack of memory. */
struct answer *answer_create(const struct digest *key, struct rendering rendering,
                             struct budget *budget);
struct answer *answer_retain(struct answer *answer);
void answer_release(struct answer *answer);

/* Takes the bytes. The answer must not be in a cache meanwhile. */
void answer_add_gzip(struct answer *answer, struct blob gzip);

/* In bytes, bookkeeping included. */
size_t answer_size(const struct answer *answer);
