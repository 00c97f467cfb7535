/* The catalogue: the generators on offer, with their defaults and presets bound and hashed once.
 * It is filled at start-up and only read afterwards, from any thread. */
#pragma once

#include "api/options.h"
#include "generators/model/generator.h"

enum { PRESET_DIGEST_LENGTH = 16 }; /* the hexadecimal digits that are shown and pinned */

struct preset {
    const struct preset *next;
    const char *name;
    const struct generator *generator; /* to order from; of a secret preset, see secret.h */
    const void *parameters;
    uint64_t seed;
    bool weak_secret;          /* it is secret, but its seed is short enough to be guessed */
    bool from_file;            /* an operator's, which may change between runs */
    struct digest file_digest; /* the file's SHA-256, or its secret_digest */
};

/* One version of one generator. */
struct catalog_entry {
    const struct generator *generator;
    const void *defaults;
    const struct preset *presets;
};

struct catalog {
    struct catalog_entry *entries; /* the versions of a generator together, oldest first */
    size_t count;
    struct options default_options;
    struct digest presets_digest; /* of all the operator's presets */
    uint64_t cell_limit;          /* the most samples or pixels in one result */
    uint64_t work_limit;
};

/* `generators` ends with NULL. The catalogue lives in the job's arena. */
struct catalog *catalog_create(struct job *job, const struct generator *const *generators,
                               uint64_t cell_limit, uint64_t work_limit);

/* Adds an operator's preset from the bytes of its file: the generator's parameters and `seed`, and
 * for a secret one `secret`, `layers` and `finds`. */
void catalog_add_preset(struct job *job, struct catalog *catalog, const char *generator,
                        const char *name, const char *text, size_t size);

bool catalog_is_newest(const struct catalog *catalog, const struct catalog_entry *entry);

/* These fail the job with what there is instead. A `version` of 0 is the newest. */
const struct catalog_entry *catalog_find(struct job *job, const struct catalog *catalog,
                                         const char *name, int64_t version);
const struct preset *catalog_find_preset(struct job *job, const struct catalog_entry *entry,
                                         const char *name_and_digest);

/* NAME@DIGEST for an operator's preset, and NAME for a built-in one. */
const char *catalog_pinned_name(struct job *job, const struct preset *preset);
