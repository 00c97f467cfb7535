#include "server/store/disk_file.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x57534443, SCHEMA_VERSION = 1 };

static_assert(APPLICATION_ID == 0x57534443 && SCHEMA_VERSION == 1, "as the schema has them");
static const char schema[] = "PRAGMA application_id = 0x57534443; PRAGMA user_version = 1;"
                             "CREATE TABLE keys (turn INTEGER PRIMARY KEY, key BLOB NOT NULL "
                             "UNIQUE, entry INTEGER NOT NULL);"
                             "CREATE TABLE entries (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);"
                             "CREATE TRIGGER forget AFTER DELETE ON keys "
                             "BEGIN DELETE FROM entries WHERE id = old.entry; END";

/* Stated so that they do not depend on how SQLite was built. With no spilling, readers are locked
 * out only while a transaction commits. With fewer pages allowed, a damaged page number would be
 * reported as a full disk. */
static const char manners[] =
    "PRAGMA mmap_size = 0; PRAGMA journal_mode = DELETE; PRAGMA synchronous = OFF;"
    "PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON;"
    "PRAGMA cache_size = 128; PRAGMA cache_spill = OFF; PRAGMA max_page_count = 4294967294";

static bool is_blank(struct database *database) {
    return database_number(database, "PRAGMA application_id") == 0 &&
           !database_run(database, "SELECT 1 FROM sqlite_master LIMIT 1");
}

/* Another process may be doing the same. */
static void add_schema(struct database *database) {
    database_run_script(database, "PRAGMA synchronous = OFF; PRAGMA page_size = 4096;"
                                  "PRAGMA auto_vacuum = INCREMENTAL; BEGIN IMMEDIATE");
    if (is_blank(database))
        database_run_script(database, schema);
    database_run_script(database, "COMMIT");
}

static void check_owner(struct database *database) {
    if (database_number(database, "PRAGMA application_id") != APPLICATION_ID) {
        database_fail(database, SQLITE_PERM,
                      is_blank(database)
                          ? "it has been emptied"
                          : "it is another program's database: move it, or use another folder");
    } else if (database_number(database, "PRAGMA user_version") > SCHEMA_VERSION) {
        database_fail(database, SQLITE_PERM,
                      "it is of a later release: remove it, or use another folder");
    }
}

void disk_file_open(struct database *database, const char *path, bool create) {
    database_open(database, path, create);
    if (create && is_blank(database))
        add_schema(database);
    check_owner(database);
    database_run_script(database, manners);
    database_run(database,
                 "SELECT turn, key, id FROM keys LEFT JOIN entries ON id = entry LIMIT 1");
    if (database_number(database, "PRAGMA page_size") != DISK_PAGE_SIZE)
        database_fail(database, SQLITE_CORRUPT, "its pages have the wrong size");
}

/* For the owner alone: the entries may be of secret presets. */
int disk_file_make_folder(const char *folder) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s", folder) >= (int)sizeof path)
        return ENAMETOOLONG;
    for (char *slash = path; (slash = strchr(slash + 1, '/')) && slash[1]; *slash = '/') {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return errno;
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
}

/* SQLite itself removes a journal that it finds beside a new file. */
int disk_file_remove(const char *path) {
    return unlink(path) == 0 || errno == ENOENT ? 0 : errno;
}
