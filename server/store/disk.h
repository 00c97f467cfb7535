/* Entries in a SQLite file, which processes of one machine may share. A damaged file is replaced.
 *
 * Eviction takes what was least lately written or read. A read writes nothing: its key is noted,
 * unless it is among the youngest anyway, and the notes go with the next batch. */
#pragma once

#include "server/store/backend.h"

/* `limit` is in bytes, and at least a megabyte. Nothing is made yet. */
struct backend *disk_create(struct job *job, const char *folder, int64_t limit, uint64_t timeout);
