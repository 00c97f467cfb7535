#include "server/http/access_log.h"

#include "api/encode/json.h"
#include "generators/base/text.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Even if every byte needs an escape, the line fits the one page that a writable pipe has free. */
enum { LONGEST_LOGGED_TARGET = 600 };

struct line {
    const struct exchange *exchange;
    uint64_t microseconds;
};

/* A reader that has stopped reading must not stop the server. */
static bool write_without_waiting(const struct buffer *line) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    pthread_mutex_lock(&lock);
    const bool written =
        poll(&output, 1, 0) > 0 && write(STDOUT_FILENO, line->bytes, line->size) > 0;
    pthread_mutex_unlock(&lock);
    return written;
}

static void write_line(struct job *job, void *context) {
    const struct line *line = context;
    const struct exchange *exchange = line->exchange;
    const time_t now = time(NULL);
    struct tm parts;
    char stamp[sizeof "2000-01-01T00:00:00Z"] = "";
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));

    const char *target =
        text_copy(job, exchange->target, strnlen(exchange->target, LONGEST_LOGGED_TARGET));
    struct value record =
        VALUE_OF_MEMBERS(job, {"time", VALUE_OF_TEXT(stamp)},
                         {"method", VALUE_OF_TEXT(text_make_valid(job, exchange->method))},
                         {"target", VALUE_OF_TEXT(text_make_valid(job, target))},
                         {"status", VALUE_OF_INTEGER(exchange->status)},
                         {"ms", VALUE_OF_NUMBER((double)line->microseconds / 1000)});
    if (exchange->cache_status)
        value_add(job, &record, "cache", VALUE_OF_TEXT(exchange->cache_status));
    struct buffer *out = buffer_create(job);
    json_write(out, &record);
    buffer_append_text(out, "\n");
    if (!write_without_waiting(out))
        atomic_fetch_add(&exchange->server->metrics.dropped_log_lines, 1);
}

void access_log_write(const struct exchange *exchange, uint64_t nanoseconds) {
    struct job job;
    job_create(&job, &exchange->server->exchange_host);
    job_try(&job, write_line, &(struct line){exchange, nanoseconds / 1000});
    job_destroy(&job);
}
