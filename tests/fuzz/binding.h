/* Binding as the server does it, and what must hold of every request that binds. */
#pragma once

#include "tests/fuzz/fuzz.h"

/* `target` is a path, perhaps with a query. `content_type` may be NULL. */
struct request binding_bind(struct job *job, const char *target, const char *content_type,
                            struct input body);

/* The same with a JSON body. */
struct request binding_bind_text(struct job *job, const char *target, const char *body);

/* Its shortest spelling, as a URL, and its longest, as a body, both bind to its key again. */
void binding_check(struct job *job, const struct request *request);

/* The route's pattern, with the members of `variables` in place of its own. */
const char *binding_path(struct job *job, const struct route *route, const char *generator,
                         const char *format, const struct value *variables);
