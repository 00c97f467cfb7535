/* A backend and its idle links, for any number of threads. Each call has the backend's timeout, in
 * which a link that went stale while it was idle is replaced. */
#pragma once

#include "server/store/backend.h"

struct links;

/* Takes the backend, also when it gives NULL for want of memory. */
struct links *links_create(struct backend *backend);
void links_destroy(struct links *links);

const struct backend *links_backend(const struct links *links);

/* Closes the links, mends the backend, and tries a read. This alone may take any time. */
bool links_renew(struct links *links, struct failure *fault);

/* Never BACKEND_STALE. */
enum backend_result links_get(struct links *links, const struct digest *key, struct blob *entry,
                              struct failure *fault);

/* From now on links_get fails where it would wait. */
void links_give_up_reads(struct links *links);

bool links_put(struct links *links, const struct write *batch, struct failure *fault);
