/* A connection to SQLite that remembers its first error, and does nothing after it. A run of calls
 * thus needs one check, at its end. */
#pragma once

#include "api/encode/buffer.h"

#include <sqlite3.h>

enum { DATABASE_MOST_STATEMENTS = 24 };

/* It starts as zeros but for its deadline, and must not move while it is open. */
struct database {
    sqlite3 *handle;
    uint64_t deadline;           /* on clock_now: until when to wait for a lock */
    const atomic_bool *given_up; /* optional; ends that wait */
    int status;                  /* SQLITE_OK, or the primary code of the first error */
    char reason[200];
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[DATABASE_MOST_STATEMENTS];
};

/* It is to be closed even if this fails. Closing rolls back what was not committed. */
void database_open(struct database *database, const char *path, bool create);
void database_close(struct database *database);

static inline bool database_ok(const struct database *database) {
    return database->status == SQLITE_OK;
}

void database_fail(struct database *database, int status, const char *reason);

/* Whether the error lies in what the file holds, and so will not pass. */
bool database_is_damaged(const struct database *database);

/* Whether the file was deleted or replaced since it was opened. */
bool database_has_moved(const struct database *database);

/* Any number of statements, which are not kept. */
void database_run_script(struct database *database, const char *sql);

/* In the rest, `sql` is one statement, which is prepared once and known by its address. A blob with
 * bytes is its parameter. */

/* The statement at its first row, to be reset by the caller; or NULL. */
sqlite3_stmt *database_find(struct database *database, const char *sql, const void *blob,
                            size_t size);

/* Runs it to its end. True if it gave a row. */
bool database_run_with(struct database *database, const char *sql, const void *blob, size_t size);
bool database_run(struct database *database, const char *sql);

/* The first column of the first row, or 0. */
int64_t database_number(struct database *database, const char *sql);
