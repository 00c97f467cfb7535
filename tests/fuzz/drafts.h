/* Whole requests, drawn from the tables of routes, formats, options and parameters. Nothing here
 * knows a generator by name. */
#pragma once

#include "tests/fuzz/fuzz.h"

struct draft {
    const struct catalog_entry *entry;
    const struct route *route;
    enum format format;
    const char *path;
    json_t *arguments; /* an object */
};

struct draft_list {
    struct draft *items;
    size_t count;
};

/* For each generator, a small request from its examples for each route, format and style. */
struct draft_list drafts_of_catalog(struct job *job);

/* A draft with some options or parameters changed, or on another route. Most such drafts bind. */
struct draft draft_vary(struct job *job, struct draft draft, uint64_t seed);

/* A line with the path, and then the arguments as JSON. */
const char *draft_write(struct job *job, const struct draft *draft);

/* What is no such text gives the plainest request of the first generator. */
struct draft draft_read(struct job *job, struct input input);

/* The arguments, as the binder holds them. */
struct value draft_arguments(struct job *job, const struct draft *draft);
