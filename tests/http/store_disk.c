/* --cache-dir. */
#include "tests/http/store.h"

#include "server/store/entry.h"

#include <signal.h>
#include <unistd.h>
#include <zlib.h>

#define STORE_HITS "cache_hits_total{level=\"store\"}"

TEST(mistaken_settings_stop_the_start_and_keep_the_password) {
    const int port = hold_port().number;
    const char *const cases[][2] = {
        {format("--cache-dir %s --cache-url redis://:hunter2@127.0.0.1:%d", cache_folder(), port),
         "cannot both"},
        {format("--cache-url rediss://:hunter2@127.0.0.1:%d", port), "no TLS"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct output output =
            shell(format("\"$WORLDSEED\" serve --port 0 %s 2>&1", cases[i][0]));
        ck_assert(output.status == 2 && !strstr(output.text, "hunter2"));
        EXPECT_CONTAINS(output.text, cases[i][1]);
    }
}

TEST(a_restart_gives_the_same_replies_with_no_job) {
    const char *const targets[] = {"/v1/terrain/tiles/3/1/2.png", "/v1/terrain/chunks/1/2.json",
                                   "/v1/terrain.png?style=tileset"};
    const char *const headers[] = {"ETag", "Content-Type", "Content-Disposition", "Cache-Control"};
    const char *flags = format("--cache-dir %s --cache-timeout-ms 60000", cache_folder());
    struct reply before[COUNT_OF(targets)];
    serve(flags);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        before[i] = get(targets[i]);
    EXPECT_CONTAINS(reply_header(before[2], "Content-Disposition"), "filename=");
    ck_assert_int_eq(stop_serving(), 0);

    serve(flags);
    for (size_t i = 0; i < 2 * COUNT_OF(targets); i++) {
        const struct reply after = get(targets[i / 2]);
        ck_assert(same_body(after, before[i / 2]));
        for (size_t k = 0; k < COUNT_OF(headers); k++)
            EXPECT_HEADER(after, headers[k], reply_header(before[i / 2], headers[k]));
    }
    ck_assert(metric("jobs_total") == 0 && metric(STORE_HITS) == 3);
    ck_assert(metric("cache_hits_total{level=\"memory\"}") == 3);
}

/* A reader of ours holds up the commit, so the kill falls inside a transaction. */
TEST(entries_survive_a_kill_in_the_middle_of_a_write) {
    struct server replica = replica_on_folder(16);
    for (int x = 0; x < 5; x++)
        generate_tile(replica, x);
    sqlite3 *reader;
    sqlite3_open(cache_file(), &reader);
    AWAIT(sqlite3_exec(reader, "SAVEPOINT read; SELECT * FROM keys", NULL, NULL, NULL) ==
          SQLITE_OK);
    ck_assert(!fetch_tile(replica, 5));
    AWAIT(access(format("%s-journal", cache_file()), F_OK) == 0);
    kill(replica.pid, SIGKILL);
    ck_assert_int_eq(server_wait(replica), 128 + SIGKILL);
    sqlite3_close(reader);

    replica = replica_on_folder(16);
    for (int x = 0; x < 5; x++)
        ck_assert(fetch_tile(replica, x));
    generate_tile(replica, 5);
    ck_assert(fetch_tile(replica, 5) && replica_metric(replica, LIGHT("jobs_total")) == 1);
    ck_assert(replica_metric(replica, "store_errors_total") == 0);
    replica_stop(replica);
}

TEST(two_processes_share_a_folder_within_its_bound) {
    const struct server replicas[] = {replica_on_folder(1), replica_on_folder(1)};
    for (int x = 0; x < 50; x++) {
        generate_tile(replicas[x % 2], x);
        ck_assert(fetch_tile(replicas[1 - x % 2], x));
        ck_assert_int_le(cache_folder_size(), 1 << 20);
    }
    ck_assert(fetch_tile(replicas[0], 40) && !fetch_tile(replicas[0], 0));
    for (int i = 0; i < 2; i++) {
        ck_assert(replica_metric(replicas[i], "store_errors_total") == 0);
        replica_stop(replicas[i]);
    }
}

/* Changes a byte of the only entry, and with `seal` its checksum too. */
static void alter_entry(size_t offset, bool seal) {
    const char *hex = cache_sql("SELECT hex(bytes) FROM entries");
    const size_t size = strlen(hex) / 2;
    unsigned char *entry = remember(malloc(size));
    for (size_t i = 0; i < size; i++)
        entry[i] = strtol((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    entry[offset] ^= 1;
    const uint32_t checksum = crc32(0, entry, size - sizeof checksum);
    if (seal)
        memcpy(entry + size - sizeof checksum, &checksum, sizeof checksum);
    char *altered = format("%s", hex);
    for (size_t i = 0; i < size; i++)
        snprintf(altered + 2 * i, 3, "%02x", entry[i]);
    cache_sql(format("UPDATE entries SET bytes = x'%s'", altered));
}

TEST(a_damaged_entry_and_one_of_another_release_are_misses_and_are_replaced) {
    enum { IN_THE_RELEASE = 16, IN_THE_BODY = ENTRY_OVERHEAD + 100 };
    const struct server replica = replica_on_folder(16);
    generate_tile(replica, 1);
    for (int foreign = 0; foreign < 2; foreign++) {
        alter_entry(foreign ? IN_THE_RELEASE : IN_THE_BODY, foreign);
        generate_tile(replica, 1);
        ck_assert(fetch_tile(replica, 1));
        ck_assert(replica_metric(replica, "store_rejected_total") == foreign + 1);
    }
    ck_assert(replica_metric(replica, STORE_HITS) == 2 &&
              replica_metric(replica, LIGHT("jobs_total")) == 3);
    replica_stop(replica);
}

TEST(a_file_that_is_damaged_truncated_or_deleted_costs_no_answer) {
    write_file(cache_file(), "This is no database, whatever its name says.", 44);
    const char *complaint;
    const struct server replica = replica_start(
        format("--cache-dir %s --cache-timeout-ms 60000", cache_folder()), &complaint);
    EXPECT_CONTAINS(complaint, "starts anew");
    generate_tile(replica, 0);
    for (int mishap = 0; mishap < 3; mishap++) {
        ck_assert(fetch_tile(replica, 0));
        if (mishap == 0)
            cache_scribble(0);
        else
            shell(format(mishap == 1 ? "truncate -s 0 %s/*" : "rm -r %s", cache_folder()));
        ck_assert(!fetch_tile(replica, 0));
        AWAIT(fetch_tile(replica, 0));
        AWAIT(replica_metric(replica, "store_pending_writes") == 0);
    }
    ck_assert(replica_metric(replica, "store_errors_total") >= 4);
    kill(replica.pid, SIGTERM);
    replica_await_line(replica, "stopping");
    ck_assert_int_eq(server_wait(replica), 0);
}

TEST(a_full_disk_costs_only_the_writes_until_there_is_room) {
    const struct server replica = replica_on_folder(16);
    generate_tile(replica, 0);
    limit_file_size(replica.pid, cache_folder_size());
    for (int i = 0; i < 3; i++)
        generate_tile(replica, 1);
    ck_assert_int_eq(replica_await_line(replica, "takes no writes"), 0);
    ck_assert(fetch_tile(replica, 0) && replica_metric(replica, "store_dropped_writes_total") == 3);

    limit_file_size(replica.pid, -1);
    generate_tile(replica, 1);
    ck_assert(fetch_tile(replica, 1) && replica_await_line(replica, "is back") == 0);
    replica_stop(replica);
}
