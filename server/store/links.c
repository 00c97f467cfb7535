#include "server/store/links.h"

#include "server/clock.h"
#include "server/store/store.h"

#include <pthread.h>
#include <stdlib.h>

enum { MOST_IDLE = STORE_READERS + 1 };

struct links {
    struct backend *backend;
    pthread_mutex_t lock;
    struct link *idle[MOST_IDLE];
    size_t idle_count;
    uint64_t renewals;
    atomic_bool reads_given_up;
};

struct loan {
    struct link *link;
    uint64_t renewals; /* when it was lent: an older link may lead to the wrong place */
};

/* A read if it has a key, and otherwise a write. */
struct errand {
    const struct digest *key;
    struct blob *entry;
    const atomic_bool *given_up;
    const struct write *batch;
};

struct links *links_create(struct backend *backend) {
    struct links *links = calloc(1, sizeof *links);
    if (!links) {
        backend->methods->destroy(backend);
        return NULL;
    }
    links->backend = backend;
    pthread_mutex_init(&links->lock, NULL);
    return links;
}

/* Its link is NULL if none was idle. */
static struct loan borrow(struct links *links) {
    pthread_mutex_lock(&links->lock);
    const struct loan loan = {links->idle_count ? links->idle[--links->idle_count] : NULL,
                              links->renewals};
    pthread_mutex_unlock(&links->lock);
    return loan;
}

static void give_back(struct links *links, struct loan loan, bool usable) {
    pthread_mutex_lock(&links->lock);
    const bool kept = usable && loan.renewals == links->renewals && links->idle_count < MOST_IDLE;
    if (kept)
        links->idle[links->idle_count++] = loan.link;
    pthread_mutex_unlock(&links->lock);
    if (!kept)
        links->backend->methods->disconnect(loan.link);
}

static void close_all(struct links *links) {
    struct link *closing[MOST_IDLE];
    size_t count = 0;
    pthread_mutex_lock(&links->lock);
    links->renewals++;
    while (links->idle_count > 0)
        closing[count++] = links->idle[--links->idle_count];
    pthread_mutex_unlock(&links->lock);
    while (count > 0)
        links->backend->methods->disconnect(closing[--count]);
}

void links_destroy(struct links *links) {
    close_all(links);
    links->backend->methods->destroy(links->backend);
    pthread_mutex_destroy(&links->lock);
    free(links);
}

const struct backend *links_backend(const struct links *links) {
    return links->backend;
}

static enum backend_result run_on(struct links *links, struct loan loan, struct errand errand,
                                  struct terms terms) {
    const struct backend_methods *methods = links->backend->methods;
    const enum backend_result result =
        errand.key ? methods->get(loan.link, errand.key, errand.entry, terms)
                   : methods->put(loan.link, errand.batch, terms);
    give_back(links, loan, result == BACKEND_DONE || result == BACKEND_ABSENT);
    return result;
}

static enum backend_result run(struct links *links, struct errand errand, struct failure *fault) {
    const struct terms terms = {clock_now() + links->backend->timeout, errand.given_up, fault};
    struct loan loan = borrow(links);
    enum backend_result result = BACKEND_STALE;
    if (loan.link)
        result = run_on(links, loan, errand, terms);
    if (result != BACKEND_STALE)
        return result;
    loan.link = links->backend->methods->connect(links->backend, terms);
    if (loan.link)
        result = run_on(links, loan, errand, terms);
    return result == BACKEND_STALE ? BACKEND_FAILED : result;
}

enum backend_result links_get(struct links *links, const struct digest *key, struct blob *entry,
                              struct failure *fault) {
    return run(links, (struct errand){key, entry, .given_up = &links->reads_given_up}, fault);
}

void links_give_up_reads(struct links *links) {
    links->reads_given_up = true;
}

bool links_put(struct links *links, const struct write *batch, struct failure *fault) {
    return run(links, (struct errand){.batch = batch}, fault) == BACKEND_DONE;
}

/* A server may greet us well and still refuse to read: while it loads, or wants a password. */
bool links_renew(struct links *links, struct failure *fault) {
    const bool mended = links->backend->methods->mend(links->backend, fault);
    close_all(links);
    struct blob entry = {0};
    const struct errand probe = {&(struct digest){{0}}, .entry = &entry};
    const bool reads = mended && run(links, probe, fault) != BACKEND_FAILED;
    free(entry.bytes);
    return reads;
}
