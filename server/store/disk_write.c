#include "server/store/disk_write.h"

#include "generators/base/integers.h"
#include "server/clock.h"
#include "server/store/disk_file.h"
#include "server/store/entry.h"

#include <sys/statvfs.h>

#define WAIT_FOR_OTHER_WRITERS (2 * CLOCK_SECOND)

enum {
    LONGEST_STEP = 1 << 20,
    MOST_SHED_PAGES = 8192, /* by one call, so that a long shrinking lets other work through */
    TREE_PAGES = 24,        /* what one change may touch in the trees, with room to spare */
    SPLIT_PAGES = 4,        /* what it may add to them */
    PAGE_OVERHEAD = 16      /* pointers, the map of pointers, and a record in the journal */
};

struct writer {
    struct database *database;
    const struct disk_budget *budget;
    uint64_t timeout;
    int64_t file_pages; /* the budget's, or a stage on the way down to them */
    int64_t most_pages; /* those, or fewer if the disk is nearly full */
};

static int64_t pages_for(int64_t size) {
    return size / (DISK_PAGE_SIZE - PAGE_OVERHEAD) + 1;
}

/* A split of a tree may touch all of the map of pointers, which is an 800th of the file. */
struct disk_budget disk_budget_of(int64_t limit) {
    struct disk_budget budget = {.largest_entry = integer_minimum(limit / 8, ENTRY_LARGEST),
                                 .step = integer_minimum(limit / 32, LONGEST_STEP)};
    budget.journal = (pages_for(budget.step + budget.largest_entry) + TREE_PAGES) * DISK_PAGE_SIZE;
    budget.pages = (limit - limit / 512 - budget.journal) / DISK_PAGE_SIZE;
    return budget;
}

static int64_t page_count(struct database *database) {
    return database_number(database, "PRAGMA page_count");
}

/* On a disk that is smaller than the bound, the file stops growing while there is still room for a
 * journal. Otherwise nothing could be evicted, and it would keep its first entries for good. */
static int64_t pages_that_fit(const struct writer *writer) {
    struct database *database = writer->database;
    struct statvfs disk;
    if (statvfs(sqlite3_db_filename(database->handle, "main"), &disk) != 0 || disk.f_blocks == 0)
        return writer->file_pages;
    const int64_t spare = (int64_t)(disk.f_bavail * disk.f_frsize);
    const int64_t growth = spare - 2 * writer->budget->step - TREE_PAGES * DISK_PAGE_SIZE;
    return integer_minimum(writer->file_pages,
                           page_count(database) + integer_maximum(growth, 0) / DISK_PAGE_SIZE);
}

static void begin(struct writer *writer) {
    writer->database->deadline = clock_now() + WAIT_FOR_OTHER_WRITERS;
    database_run(writer->database, "BEGIN IMMEDIATE");
    writer->most_pages = pages_that_fit(writer);
}

/* New readers queue behind a commit that waits for an old one, so it gives up before they would. */
static void commit(struct writer *writer) {
    writer->database->deadline = clock_now() + writer->timeout / 2;
    database_run(writer->database, "COMMIT");
    sqlite3_db_release_memory(writer->database->handle);
}

/* Follows each change. Changed pages stay in SQLite's cache, so that is at least their size. */
static void pace(struct writer *writer) {
    int cached, highest;
    sqlite3_db_status(writer->database->handle, SQLITE_DBSTATUS_CACHE_USED, &cached, &highest, 0);
    if (cached >= writer->budget->step) {
        commit(writer);
        begin(writer);
    }
}

static void evict(struct database *database, int64_t used_pages) {
    database_run(database, "DELETE FROM keys WHERE turn = (SELECT min(turn) FROM keys)");
    if (sqlite3_changes(database->handle) > 0)
        return;
    if (used_pages > TREE_PAGES)
        database_fail(database, SQLITE_CORRUPT, "it has pages that belong to no key");
    else
        database_fail(database, SQLITE_FULL, sqlite3_errstr(SQLITE_FULL));
}

static void shorten(struct database *database, int64_t pages) {
    database_run(database, "PRAGMA incremental_vacuum(4)");
    if (page_count(database) >= pages)
        database_fail(database, SQLITE_CORRUPT, "it cannot be shortened");
}

/* Pages are given back as soon as they are free, since SQLite searches all free pages for each. */
static void make_room(struct writer *writer, int64_t wanted_pages) {
    struct database *database = writer->database;
    while (database_ok(database)) {
        const int64_t pages = page_count(database);
        const int64_t used = pages - database_number(database, "PRAGMA freelist_count");
        if (pages > writer->file_pages && used < pages)
            shorten(database, pages);
        else if (used + wanted_pages > writer->most_pages)
            evict(database, used);
        else
            return;
        pace(writer);
    }
}

static void promote(struct writer *writer, const struct digest *key) {
    database_run_with(writer->database,
                      "UPDATE keys SET turn = (SELECT max(turn) + 1 FROM keys) WHERE key = ?", key,
                      sizeof *key);
    pace(writer);
    make_room(writer, 0);
}

static void insert(struct writer *writer, const struct write *write) {
    struct database *database = writer->database;
    database_run_with(database, "DELETE FROM keys WHERE key = ?", &write->key, sizeof write->key);
    pace(writer);
    make_room(writer, pages_for((int64_t)write->size) + SPLIT_PAGES);
    database_run_with(database, "INSERT INTO entries (bytes) VALUES (?)", write->entry,
                      write->size);
    database_run_with(database, "INSERT INTO keys (key, entry) VALUES (?, last_insert_rowid())",
                      &write->key, sizeof write->key);
    pace(writer);
}

void disk_write(struct database *database, const struct disk_budget *budget, uint64_t timeout,
                struct disk_changes changes) {
    const int64_t pages = page_count(database);
    if (changes.read_count == 0 && !changes.batch && pages <= budget->pages)
        return;
    struct writer writer = {database, budget, timeout,
                            .file_pages = integer_maximum(budget->pages, pages - MOST_SHED_PAGES)};
    begin(&writer);
    for (size_t i = 0; i < changes.read_count; i++)
        promote(&writer, &changes.read[i]);
    for (const struct write *write = changes.batch; write; write = write->next)
        insert(&writer, write);
    make_room(&writer, 0);
    commit(&writer);
}
