/* A request's target: its path and query, as they were sent. */
#pragma once

#include <stddef.h>

struct target_key {
    const char *text; /* still percent-encoded; NULL if there is none */
    size_t count;
};

/* Copies a target into `copy`, which is as large, but for any scheme and host and for the `key`
 * parameter, so that no log, cache or message can hold that. Its value is left after the copy's
 * terminator. Other spellings of the name count too, since they are as secret. */
struct target_key target_copy_without_key(const char *target, char *copy);
