#include "server/store/disk.h"

#include "generators/base/text.h"
#include "server/clock.h"
#include "server/store/disk_file.h"
#include "server/store/disk_write.h"
#include "server/store/entry.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MENDING_WAIT CLOCK_SECOND

enum {
    MOST_NOTES = 4096,
    MOST_SHRINKING = 8 /* shrinking a file by more would take long, and keep little */
};

struct notes {
    size_t count;
    struct digest keys[MOST_NOTES];
};

struct disk {
    struct backend backend;
    char folder[PATH_MAX], path[PATH_MAX + sizeof "/" DISK_FILE_NAME];
    int64_t limit;
    struct disk_budget budget;
    atomic_bool damaged; /* as a link has found; mending does not search the file */
    pthread_mutex_t lock;
    struct notes noted, writing; /* the second is the writer's own */
};

struct disk_link {
    struct disk *disk;
    struct database database;
};

/* The entry, or NULL for what cannot be one; and whether it has left the youngest quarter. */
static const char lookup[] =
    "SELECT CASE WHEN typeof(bytes) = 'blob' AND length(bytes) <= 8388608 THEN bytes END,"
    "       4 * turn < (SELECT min(turn) FROM keys) + 3 * (SELECT max(turn) FROM keys)"
    "FROM keys LEFT JOIN entries ON id = entry WHERE key = ?";
static_assert(ENTRY_LARGEST == 8388608, "as in the lookup");

static void describe(const struct database *database, struct failure *fault) {
    BACKEND_FAULT(fault, DISK_FILE_NAME "%s: %s",
                  database_is_damaged(database) ? " is damaged" : "", database->reason);
}

static enum backend_result conclude(struct disk_link *link, struct failure *fault) {
    if (database_ok(&link->database))
        return BACKEND_DONE;
    describe(&link->database, fault);
    if (database_has_moved(&link->database))
        return BACKEND_STALE;
    if (database_is_damaged(&link->database))
        link->disk->damaged = true;
    return BACKEND_FAILED;
}

/* A file that was deleted would go on working, unseen by other processes and by the next start. */
static struct disk_link *resume(struct link *any, struct terms terms) {
    struct disk_link *link = (struct disk_link *)any;
    link->database.deadline = terms.deadline;
    link->database.given_up = terms.given_up;
    if (database_has_moved(&link->database))
        database_fail(&link->database, SQLITE_CANTOPEN, "it has been removed");
    return link;
}

static void disk_disconnect(struct link *link) {
    database_close(&((struct disk_link *)link)->database);
    free(link);
}

static struct link *disk_connect(struct backend *backend, struct terms terms) {
    struct disk_link *link = malloc(sizeof *link);
    if (!link) {
        BACKEND_FAULT(terms.fault, "%s", strerror(ENOMEM));
        return NULL;
    }
    link->disk = (struct disk *)backend;
    link->database = (struct database){.deadline = terms.deadline, .given_up = terms.given_up};
    disk_file_open(&link->database, link->disk->path, false);
    if (database_ok(&link->database))
        return (struct link *)link;
    describe(&link->database, terms.fault);
    disk_disconnect((struct link *)link);
    return NULL;
}

static void note(struct disk *disk, const struct digest *key) {
    pthread_mutex_lock(&disk->lock);
    struct notes *notes = &disk->noted;
    const bool repeated = notes->count > 0 && digest_equal(key, &notes->keys[notes->count - 1]);
    if (notes->count < MOST_NOTES && !repeated)
        notes->keys[notes->count++] = *key;
    pthread_mutex_unlock(&disk->lock);
}

static enum backend_result read_entry(sqlite3_stmt *row, struct blob *entry) {
    const void *bytes = sqlite3_column_blob(row, 0);
    if (!bytes)
        return BACKEND_FOREIGN;
    entry->size = (size_t)sqlite3_column_bytes(row, 0);
    entry->bytes = malloc(entry->size);
    if (!entry->bytes)
        return BACKEND_ABSENT;
    memcpy(entry->bytes, bytes, entry->size);
    return BACKEND_DONE;
}

static enum backend_result disk_get(struct link *any, const struct digest *key, struct blob *entry,
                                    struct terms terms) {
    struct disk_link *link = resume(any, terms);
    sqlite3_stmt *row = database_find(&link->database, lookup, key, sizeof *key);
    if (!row)
        return database_ok(&link->database) ? BACKEND_ABSENT : conclude(link, terms.fault);
    const enum backend_result result = read_entry(row, entry);
    if (sqlite3_column_int(row, 1))
        note(link->disk, key);
    sqlite3_reset(row);
    return result;
}

static enum backend_result disk_put(struct link *any, const struct write *batch,
                                    struct terms terms) {
    struct disk_link *link = resume(any, terms);
    struct disk *disk = link->disk;
    pthread_mutex_lock(&disk->lock);
    const size_t count = disk->noted.count;
    memcpy(disk->writing.keys, disk->noted.keys, count * sizeof(struct digest));
    disk->noted.count = 0;
    pthread_mutex_unlock(&disk->lock);
    disk_write(&link->database, &disk->budget, disk->backend.timeout,
               (struct disk_changes){disk->writing.keys, count, batch});
    return conclude(link, terms.fault);
}

enum verdict { VERDICT_USE, VERDICT_WAIT, VERDICT_REPLACE };

/* Makes the file if there is none. Unless it can be used, the fault says why. */
static enum verdict examine(struct disk *disk, struct failure *fault) {
    struct database database = {.deadline = clock_now() + MENDING_WAIT};
    disk_file_open(&database, disk->path, true);
    const int64_t size = database_number(&database, "PRAGMA page_count") * DISK_PAGE_SIZE;
    database_close(&database);
    if (!database_ok(&database)) {
        describe(&database, fault);
        return database_is_damaged(&database) ? VERDICT_REPLACE : VERDICT_WAIT;
    }
    if (disk->damaged)
        BACKEND_FAULT(fault, DISK_FILE_NAME " is damaged");
    else if (size > MOST_SHRINKING * disk->limit)
        BACKEND_FAULT(fault, DISK_FILE_NAME " is far larger than --cache-dir-mb");
    else
        return VERDICT_USE;
    return VERDICT_REPLACE;
}

static bool disk_mend(struct backend *backend, struct failure *fault) {
    struct disk *disk = (struct disk *)backend;
    int error = disk_file_make_folder(disk->folder);
    if (error != 0) {
        BACKEND_FAULT(fault, "cannot make the folder: %s", strerror(error));
        return false;
    }
    const enum verdict verdict = examine(disk, fault);
    if (verdict != VERDICT_REPLACE)
        return verdict == VERDICT_USE;
    if ((error = disk_file_remove(disk->path)) != 0) {
        const struct failure cause = *fault;
        BACKEND_FAULT(fault, "%s, and cannot be removed: %s", cause.detail, strerror(error));
        return false;
    }
    disk->damaged = false;
    return examine(disk, fault) == VERDICT_USE;
}

static void disk_destroy(struct backend *backend) {
    struct disk *disk = (struct disk *)backend;
    pthread_mutex_destroy(&disk->lock);
    free(disk);
}

struct backend *disk_create(struct job *job, const char *folder, int64_t limit, uint64_t timeout) {
    static const struct backend_methods methods = {disk_mend, disk_connect,    disk_get,
                                                   disk_put,  disk_disconnect, disk_destroy};
    struct stat status;
    if (stat(folder, &status) == 0 && !S_ISDIR(status.st_mode))
        job_fail(job, FAILURE_INVALID, NULL, "--cache-dir must be a folder, but %s is not", folder);
    /* SQLite may take a name that starts with "file:" for a URI. */
    const char *plain = text_format(job, "%s%s", *folder == '/' ? "" : "./", folder);
    if (strlen(plain) >= PATH_MAX)
        job_fail(job, FAILURE_INVALID, NULL, "--cache-dir is too long a path");

    struct disk *disk = job_require_memory(job, calloc(1, sizeof *disk));
    disk->limit = limit;
    disk->budget = disk_budget_of(limit);
    disk->backend = (struct backend){&methods, .largest_entry = (size_t)disk->budget.largest_entry,
                                     .timeout = timeout};
    snprintf(disk->backend.name, sizeof disk->backend.name, "%s", folder);
    snprintf(disk->folder, sizeof disk->folder, "%s", plain);
    snprintf(disk->path, sizeof disk->path, "%s/" DISK_FILE_NAME, plain);
    pthread_mutex_init(&disk->lock, NULL);
    return &disk->backend;
}
