/* The cache's file: worldseed-cache.sqlite, with the application_id "WSDC" and the user_version 1.
 *
 *     keys     turn INTEGER PRIMARY KEY, key BLOB UNIQUE, entry INTEGER (an id of entries)
 *     entries  id INTEGER PRIMARY KEY, bytes BLOB (see entry.h)
 *
 * The lowest turn is the next to be evicted. It is kept apart from the bytes, so that it can change
 * without their being rewritten. A later schema takes a higher user_version, and converts this one.
 * A database of a later schema or of another program is left as it is, and the store stays down.
 *
 * The journal is a rollback journal. A write-ahead log comes with an index that SQLite always maps
 * into memory, so whatever truncated that file would kill the process with SIGBUS. Nothing is
 * synced, since readers would wait for it: the file survives a crash of the process, but one of the
 * machine may damage it, and it is then replaced. */
#pragma once

#include "server/store/database.h"

#define DISK_FILE_NAME "worldseed-cache.sqlite"

enum { DISK_PAGE_SIZE = 4096 };

/* As database_open, for a file of our schema. With `create`, an empty one is given that. */
void disk_file_open(struct database *database, const char *path, bool create);

/* These return 0, or the errno of what failed. */
int disk_file_make_folder(const char *folder);
int disk_file_remove(const char *path);
