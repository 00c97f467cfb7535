/* The API keys. Only their digests are kept. */
#pragma once

#include "generators/base/job.h"

struct keys;

/* A key on each line; blank lines and those that start with # are skipped. A broken file fails the
 * job with the line's number, never its text. */
struct keys *keys_read(struct job *job, const char *path);

enum { KEYS_SAFE_LENGTH = 16 };

/* The first line with a shorter key than that, or 0. */
size_t keys_weak_line(const struct keys *keys);

/* The line of the file that has this key, or 0. Its time depends on neither the keys nor the match.
 */
size_t keys_find(const struct keys *keys, const char *key);
