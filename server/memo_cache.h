/* The process's memo store: bounded in bytes, least recently used out first. While one job builds
 * a memo, others that need it wait, and one of them takes over if the build is abandoned. */
#pragma once

#include "generators/base/memo.h"

/* NULL if there is no memory. With a limit of 0 it keeps nothing. */
struct memo_store *memo_cache_create(size_t byte_limit);
void memo_cache_destroy(struct memo_store *store);
size_t memo_cache_size(struct memo_store *store);
