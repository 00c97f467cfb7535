/* The folder: its bound, its eviction, and all that can happen to its file. */
#include "server/store/entry.h"
#include "tests/unit/store.h"

#include <linux/capability.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };

static void fill(struct store *store, int first, int count, size_t size) {
    for (int item = first; item < first + count; item++)
        put_item(store, item, size);
    AWAIT(store_state(store).pending_writes == 0);
}

static void leave_items(int megabytes, int count, size_t size) {
    struct store *store = open_folder(megabytes);
    fill(store, 0, count, size);
    close_store(store);
}

static atomic_bool watching = true;

static void *watch_size(void *context) {
    for (int64_t *peak = context; watching; sched_yield())
        *peak = integer_maximum(*peak, cache_folder_size());
    return NULL;
}

/* Many small entries that make way for a large one change the most pages. */
TEST_EACH(the_folder_keeps_to_its_bound_at_every_moment, 2) {
    const int megabytes = _i ? 4 : 1, largest = megabytes * MEGABYTE / 8 - ENTRY_OVERHEAD;
    struct store *store = open_folder(megabytes);
    pthread_t watcher;
    int64_t peak = 0;
    pthread_create(&watcher, NULL, watch_size, &peak);
    fill(store, 0, 800, 600 * megabytes);
    fill(store, 1000, 20, largest);
    fill(store, 2000, 40, 5000 * megabytes);
    fill(store, 1015, 5, largest);
    watching = false;
    pthread_join(watcher, NULL);
    ck_assert_int_le(peak, megabytes * MEGABYTE);
    ck_assert_int_gt(cache_folder_size(), megabytes * MEGABYTE * 2 / 3);
    ck_assert(store_state(store).writes == 865 && store_state(store).errors == 0);
    ck_assert(has_item(store, 1019, largest) && !has_item(store, 0, 0));
    close_store(store);
    ck_assert_str_eq(shell(format("ls -A %s", cache_folder())).text, "worldseed-cache.sqlite\n");
    ck_assert_str_eq(cache_sql("PRAGMA integrity_check"), "ok");
}

TEST(what_is_read_outlasts_what_is_not) {
    struct store *store = open_folder(1);
    fill(store, 0, 2, 30000);
    for (int item = 2; item < 100; item += 7) {
        fill(store, item, 7, 30000);
        ck_assert(has_item(store, 0, 30000));
    }
    ck_assert(!has_item(store, 1, 30000));
}

/* The count of transactions, from SQLite's header. */
static long commits(void) {
    return strtol(shell(format("od -An -j24 -N4 --endian=big -tu4 %s", cache_file())).text, NULL,
                  10);
}

TEST(reads_are_noted_in_bulk_and_the_notes_outlast_the_process) {
    leave_items(64, 100, 100);
    const long before = commits();
    struct store *store = open_folder(64);
    for (int i = 0; i < 500; i++)
        ck_assert(has_item(store, i % 10, 100));
    close_store(store);
    ck_assert_int_lt(commits() - before, 20);
    ck_assert_str_eq(cache_sql("SELECT min(turn) FROM keys"), "11");
}

TEST(a_lower_bound_shrinks_the_file_and_keeps_the_youngest) {
    leave_items(8, 60, TILE);
    ck_assert_int_gt(cache_folder_size(), 5 * MEGABYTE);
    struct store *store = open_folder(2);
    AWAIT(cache_folder_size() <= 2 * MEGABYTE);
    for (int item = 45; item < 60; item++)
        EXPECT(has_item(store, item, TILE), "item %d", item);
    close_store(store);
    ck_assert_str_eq(cache_sql("PRAGMA integrity_check"), "ok");
}

TEST(a_far_lower_bound_starts_anew) {
    leave_items(20, 100, TILE);
    collect_log();
    struct store *store = open_folder(1);
    ck_assert_int_lt(cache_folder_size(), MEGABYTE);
    EXPECT_CONTAINS(log_text(), "starts anew: worldseed-cache.sqlite is far larger");
    keep_item(store, 1, TILE);
}

/* This is how release 0.1.0 left its file. It must open for good. */
TEST(a_file_of_the_first_schema_opens) {
    write_file(cache_file(), "", 0);
    cache_sql("PRAGMA page_size = 4096; PRAGMA auto_vacuum = 2;"
              "PRAGMA application_id = 1465074755; PRAGMA user_version = 1;"
              "CREATE TABLE keys (turn INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE,"
              "                   entry INTEGER NOT NULL);"
              "CREATE TABLE entries (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);"
              "CREATE TRIGGER forget AFTER DELETE ON keys"
              "    BEGIN DELETE FROM entries WHERE id = old.entry; END;"
              "INSERT INTO entries VALUES (1, x'00'); INSERT INTO keys VALUES (1, x'01', 1)");
    struct store *store = open_folder(1);
    keep_item(store, 1, 100);
    ck_assert(has_item(store, 1, 100) && store_state(store).errors == 0);
    ck_assert_str_eq(cache_sql("SELECT count(*) FROM entries"), "2");
}

static const char *const spoilers[] = {
    "UPDATE entries SET bytes = substr(bytes, 1, 500) WHERE id = 1",
    "UPDATE entries SET bytes = (SELECT bytes FROM entries WHERE id = 2) WHERE id = 1",
    "UPDATE entries SET bytes = x'' WHERE id = 1",
    "UPDATE entries SET bytes = 'text' WHERE id = 1",
    "UPDATE entries SET bytes = zeroblob(9000000) WHERE id = 1",
    "DELETE FROM entries WHERE id = 1",
};

TEST_EACH(a_bad_entry_is_rejected_and_replaced, COUNT_OF(spoilers)) {
    struct store *store = open_folder(64);
    fill(store, 1, 2, 1000);
    cache_sql(spoilers[_i]);
    ck_assert(!has_item(store, 1, 1000) && has_item(store, 2, 1000));
    keep_item(store, 1, 1000);
    ck_assert(has_item(store, 1, 1000));
    const struct store_state state = store_state(store);
    ck_assert(state.rejected == 1 && state.misses == 1 && state.errors == 0);
    ck_assert_str_eq(cache_sql("SELECT count(*) FROM entries"), "2");
}

enum { MISHAPS = 7 };

static void befall(int mishap) {
    if (mishap == 0)
        cache_scribble(0);
    else if (mishap == 1)
        cache_scribble(24); /* it still claims to be SQLite's */
    else if (mishap == 2)
        cache_sql("DROP TABLE entries");
    else if (mishap <= 4)
        ck_assert_int_eq(truncate(cache_file(), mishap == 3 ? 0 : 4096), 0);
    else
        shell(format("rm -r %s", mishap == 5 ? cache_file() : cache_folder()));
}

TEST_EACH(a_file_that_was_damaged_before_the_start_is_replaced, MISHAPS) {
    leave_items(4, 5, TILE);
    befall(_i);
    collect_log();
    struct store *store = open_folder(4);
    ck_assert(!has_item(store, 1, TILE));
    keep_item(store, 1, TILE);
    ck_assert(has_item(store, 1, TILE));
    if (_i != 3 && _i < 5)
        EXPECT_CONTAINS(log_text(), "starts anew: worldseed-cache.sqlite is damaged");
}

/* It is found by a read, or else by a write. */
TEST_EACH(a_file_that_is_damaged_in_use_is_replaced, 2 * MISHAPS) {
    collect_log();
    struct store *store = open_folder(4);
    fill(store, 0, 5, TILE);
    befall(_i / 2);
    if (_i % 2)
        ck_assert(!has_item(store, 1, TILE));
    AWAIT(store_is_up(store));
    keep_item(store, 1, TILE);
    ck_assert(has_item(store, 1, TILE) && store_state(store).errors > 0);
    ck_assert_int_le(log_lines(), 3);
    close_store(store);
    ck_assert(has_item(open_folder(4), 1, TILE));
}

TEST(a_store_follows_another_to_the_new_file) {
    struct store *first = open_folder(4), *second = open_folder(4);
    keep_item(second, 1, 100);
    unlink(cache_file());
    keep_item(first, 2, 100);
    ck_assert(has_item(second, 2, 100) && !has_item(second, 1, 100));
}

TEST(pages_that_belong_to_no_key_do_not_fill_it_for_good) {
    leave_items(1, 8, TILE);
    cache_sql("BEGIN; CREATE TEMP TABLE copy AS SELECT * FROM entries; DELETE FROM keys;"
              "INSERT INTO entries SELECT * FROM copy; COMMIT");
    collect_log();
    keep_item(open_folder(1), 1, TILE);
    EXPECT_CONTAINS(log_text(), "starts anew");
}

TEST_EACH(a_database_that_is_not_ours_is_left_alone_until_it_is_moved, 3) {
    static const char *const cases[][2] = {
        {"CREATE TABLE accounts (name)", "another program's database"},
        {"PRAGMA application_id = 7; CREATE TABLE keys (key)", "another program's database"},
        {"PRAGMA application_id = 1465074755; PRAGMA user_version = 2", "a later release"},
    };
    write_file(cache_file(), "", 0);
    cache_sql(cases[_i][0]);
    const char *summing = format("cksum %s", cache_file()), *sum = shell(summing).text;
    collect_log();
    struct store *store = open_folder(1);
    offer_item(store, 1, 100);
    AWAIT(store_state(store).errors >= 2);
    ck_assert(!store_is_up(store) && log_lines() == 1);
    EXPECT_CONTAINS(log_text(), cases[_i][1]);
    ck_assert_str_eq(shell(summing).text, sum);
    unlink(cache_file());
    AWAIT_LOG("is back");
    keep_item(store, 1, 100);
}

static void expect_reads_alone(struct store *store, const char *cause) {
    for (int i = 0; i < 3; i++)
        offer_item(store, 100, TILE);
    ck_assert(has_item(store, 0, TILE) && store_state(store).dropped_writes == 3);
    AWAIT_LOG("takes no writes");
    EXPECT_CONTAINS(log_text(), cause);
}

static void expect_writes_again(struct store *store) {
    keep_item(store, 100, TILE);
    AWAIT_LOG("is back");
    ck_assert(has_item(store, 0, TILE) && has_item(store, 100, TILE) && log_lines() == 2);
}

TEST(reads_go_on_while_the_disk_is_full) {
    leave_items(4, 1, TILE);
    collect_log();
    signal(SIGXFSZ, SIG_IGN);
    struct store *store = open_folder(4);
    limit_file_size(0, cache_folder_size() + TILE / 2);
    expect_reads_alone(store, "File too large");
    limit_file_size(0, -1);
    expect_writes_again(store);
}

/* So that root too must heed permissions, in this thread and those that it starts. */
static void give_up_privileges(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    ck_assert_int_eq(syscall(SYS_capset, &header, none), 0);
}

TEST_EACH(reads_go_on_while_the_folder_or_the_file_is_read_only, 2) {
    give_up_privileges();
    leave_items(4, 1, TILE);
    const char *path = _i ? cache_file() : cache_folder();
    chmod(path, 0500);
    collect_log();
    struct store *store = open_folder(4);
    expect_reads_alone(store, "readonly");
    chmod(path, 0700);
    expect_writes_again(store);
}

TEST(a_folder_that_cannot_be_made_is_made_later) {
    give_up_privileges();
    chmod(temporary_folder(), 0500);
    collect_log();
    struct store *store = open_folder(4);
    ck_assert(!store_is_up(store));
    EXPECT_CONTAINS(log_text(), "is down: cannot make the folder: Permission denied");
    chmod(temporary_folder(), 0700);
    AWAIT(store_is_up(store));
    keep_item(store, 1, TILE);
}

TEST(a_lock_that_is_never_given_up_costs_one_timeout) {
    leave_items(4, 1, TILE);
    collect_log();
    struct store *store = open_store(
        (struct settings){.cache_dir = cache_folder(), .cache_dir_mb = 4, .cache_timeout_ms = 50});
    AWAIT(store_is_up(store));
    sqlite3 *lock = cache_lock();
    ck_assert(!has_item(store, 0, TILE) && !store_is_up(store));
    sqlite3_close(lock);
    AWAIT(has_item(store, 0, TILE));
    AWAIT_LOG("database is locked");
}
