/* A place that keeps entries by key. It knows nothing of what is in them, and has no threads.
 *
 * Whatever does not succeed gives its cause in `fault`, in words for the operator. */
#pragma once

#include "api/encode/buffer.h"
#include "generators/base/digest.h"

/* A connection of the backend's own kind. One thread uses it at a time. */
struct link;

/* One of a list of entries to be written. */
struct write {
    struct write *next;
    struct digest key;
    size_t size;
    unsigned char entry[];
};

/* After any but the first two, the link is of no more use. */
enum backend_result {
    BACKEND_DONE,
    BACKEND_ABSENT,
    BACKEND_FOREIGN, /* what the key holds cannot be an entry */
    BACKEND_STALE,   /* the link has lost its other end, but a new one may work */
    BACKEND_FAILED,
};

struct backend {
    const struct backend_methods *methods;
    char name[320];       /* for messages, so with no password */
    size_t largest_entry; /* bytes */
    uint64_t timeout;     /* nanoseconds */
};

/* How long a call may wait, and where it says why it failed. */
struct terms {
    uint64_t deadline;           /* on clock_now */
    const atomic_bool *given_up; /* optional; once it is set, a wait ends soon */
    struct failure *fault;
};

struct backend_methods {
    /* Does all that is too slow for a request, so that `connect` can work: finds the server, or
     * makes the file. If that cost the old entries, it succeeds and still gives a fault. */
    bool (*mend)(struct backend *backend, struct failure *fault);

    /* NULL if that failed. */
    struct link *(*connect)(struct backend *backend, struct terms terms);

    /* The caller frees the entry. */
    enum backend_result (*get)(struct link *link, const struct digest *key, struct blob *entry,
                               struct terms terms);

    /* Also comes now and then with an empty batch, as a turn for housekeeping. */
    enum backend_result (*put)(struct link *link, const struct write *batch, struct terms terms);

    void (*disconnect)(struct link *link);
    void (*destroy)(struct backend *backend);
};

#define BACKEND_FAULT(fault, ...) failure_set(fault, FAILURE_UNAVAILABLE, NULL, __VA_ARGS__)
