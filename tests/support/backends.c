#include "tests/support/backends.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* Redis can bind beside us, since both reuse the address and we do not listen. */
struct held_port hold_port(void) {
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(holder >= 0 && bind(holder, (struct sockaddr *)&address, sizeof address) == 0);
    REQUIRE(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0);
    REQUIRE(getsockname(holder, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    return (struct held_port){holder, ntohs(address.sin_port)};
}

struct server redis_start(int port, const char *flags) {
    struct server redis = process_start(
        format("exec redis-server --bind 127.0.0.1 --port %d --save '' --dir %s %s >&2", port,
               temporary_folder(), flags));
    redis.port = port;
    for (char line[512] = ""; !strstr(line, "Ready to accept");)
        EXPECT(fgets(line, sizeof line, redis.errors), "redis-server did not start: %s", line);
    return redis;
}

void redis_kill(struct server redis) {
    REQUIRE(kill(redis.pid, SIGKILL) == 0 && waitpid(redis.pid, NULL, 0) == redis.pid);
    fclose(redis.errors);
}

void redis_freeze(struct server redis) {
    REQUIRE(kill(redis.pid, SIGSTOP) == 0 && waitpid(redis.pid, NULL, WUNTRACED) == redis.pid);
}

void redis_thaw(struct server redis) {
    REQUIRE(kill(redis.pid, SIGCONT) == 0);
}

const char *redis_say(struct server redis, const char *arguments) {
    const struct output output =
        shell(format("redis-cli --no-auth-warning -h 127.0.0.1 -p %d %s", redis.port, arguments));
    EXPECT(output.status == 0 && output.size > 0, "%s: %s", arguments, output.text);
    output.text[output.size - 1] = '\0';
    return output.text;
}

const char *cache_folder(void) {
    return format("%s/deep/cache", temporary_folder());
}

const char *cache_file(void) {
    return format("%s/worldseed-cache.sqlite", cache_folder());
}

static int64_t size_of(const char *suffix) {
    char path[256];
    snprintf(path, sizeof path, "%s/deep/cache/worldseed-cache.sqlite%s", temporary_folder(),
             suffix);
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

int64_t cache_folder_size(void) {
    const int64_t before = size_of(""), journal = size_of("-journal"), after = size_of("");
    return journal + (before < after ? before : after);
}

static int keep_first_value(void *result, int count, char **values, char **names) {
    (void)count, (void)names;
    *(const char **)result = format("%s", values[0] ? values[0] : "");
    return SQLITE_OK;
}

const char *cache_sql(const char *sql) {
    sqlite3 *database;
    const char *result = "";
    REQUIRE(sqlite3_open(cache_file(), &database) == SQLITE_OK);
    sqlite3_busy_timeout(database, 60000);
    sqlite3_exec(database, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
    EXPECT(sqlite3_exec(database, sql, keep_first_value, &result, NULL) == SQLITE_OK, "%s: %s", sql,
           sqlite3_errmsg(database));
    sqlite3_close(database);
    return result;
}

sqlite3 *cache_lock(void) {
    sqlite3 *database;
    REQUIRE(sqlite3_open(cache_file(), &database) == SQLITE_OK);
    AWAIT(sqlite3_exec(database, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    return database;
}

void cache_scribble(long offset) {
    FILE *file = fopen(cache_file(), "r+b");
    REQUIRE(file && fseek(file, offset, SEEK_SET) == 0);
    for (int64_t left = size_of("") - offset; left > 0; left--)
        fputc('x', file);
    REQUIRE(fclose(file) == 0);
}

void limit_file_size(pid_t process, int64_t size) {
    struct rlimit limit;
    REQUIRE(prlimit(process, RLIMIT_FSIZE, NULL, &limit) == 0);
    limit.rlim_cur = size < 0 ? limit.rlim_max : (rlim_t)size;
    REQUIRE(prlimit(process, RLIMIT_FSIZE, &limit, NULL) == 0);
}
