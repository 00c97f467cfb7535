#include "server/store/database.h"

#include "server/clock.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { NAP_NANOSECONDS = 100000, PRIMARY_CODE = 0xff };

void database_fail(struct database *database, int status, const char *reason) {
    if (!database_ok(database))
        return;
    database->status = status & PRIMARY_CODE;
    snprintf(database->reason, sizeof database->reason, "%s", reason);
}

/* The system's reason says more than SQLite's "disk I/O error". */
static void check(struct database *database, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    int error = 0;
    if (status == SQLITE_CANTOPEN || status == SQLITE_IOERR)
        error = sqlite3_system_errno(database->handle);
    if (status == SQLITE_IOERR && error == 0)
        sqlite3_file_control(database->handle, NULL, SQLITE_FCNTL_LAST_ERRNO, &error);
    database_fail(database, status, error ? strerror(error) : sqlite3_errmsg(database->handle));
}

/* Locks are held for about a millisecond, which is where SQLite's own naps only begin. */
static int wait_for_lock(void *context, int tries) {
    (void)tries;
    const struct database *database = context;
    if (clock_now() >= database->deadline || (database->given_up && *database->given_up))
        return false;
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    return true;
}

void database_open(struct database *database, const char *path, bool create) {
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    check(database, sqlite3_open_v2(path, &database->handle, flags, NULL));
    if (database_ok(database))
        sqlite3_busy_handler(database->handle, wait_for_lock, database);
}

void database_close(struct database *database) {
    for (size_t i = 0; i < DATABASE_MOST_STATEMENTS; i++)
        sqlite3_finalize(database->prepared[i].statement);
    sqlite3_close(database->handle);
}

/* Our statements are right, so one that is refused has met the wrong tables. */
bool database_is_damaged(const struct database *database) {
    const int status = database->status;
    return status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR ||
           status == SQLITE_CONSTRAINT || status == SQLITE_MISMATCH || status == SQLITE_TOOBIG;
}

bool database_has_moved(const struct database *database) {
    int moved = 0;
    sqlite3_file_control(database->handle, NULL, SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

void database_run_script(struct database *database, const char *sql) {
    if (database_ok(database))
        check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(struct database *database, const char *sql) {
    size_t i = 0;
    while (database->prepared[i].sql && database->prepared[i].sql != sql)
        i++;
    assert(i + 1 < DATABASE_MOST_STATEMENTS);
    sqlite3_stmt **statement = &database->prepared[i].statement;
    database->prepared[i].sql = sql;
    if (!*statement && database_ok(database))
        check(database, sqlite3_prepare_v2(database->handle, sql, -1, statement, NULL));
    return database_ok(database) ? *statement : NULL;
}

/* True at a row. Otherwise the statement has been reset. */
static bool step(struct database *database, sqlite3_stmt *statement) {
    const int status = sqlite3_step(statement);
    check(database, status);
    if (status != SQLITE_ROW)
        sqlite3_reset(statement);
    return status == SQLITE_ROW;
}

sqlite3_stmt *database_find(struct database *database, const char *sql, const void *blob,
                            size_t size) {
    sqlite3_stmt *statement = prepare(database, sql);
    if (statement && blob)
        check(database, sqlite3_bind_blob64(statement, 1, blob, size, SQLITE_STATIC));
    return database_ok(database) && step(database, statement) ? statement : NULL;
}

bool database_run_with(struct database *database, const char *sql, const void *blob, size_t size) {
    sqlite3_stmt *row = database_find(database, sql, blob, size);
    while (row && step(database, row))
        continue;
    return row;
}

bool database_run(struct database *database, const char *sql) {
    return database_run_with(database, sql, NULL, 0);
}

int64_t database_number(struct database *database, const char *sql) {
    sqlite3_stmt *row = database_find(database, sql, NULL, 0);
    const int64_t number = row ? sqlite3_column_int64(row, 0) : 0;
    sqlite3_reset(row);
    return number;
}
