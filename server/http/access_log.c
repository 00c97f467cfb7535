#include "server/http/access_log.h"

#include "api/encode/json.h"
#include "api/secret.h"
#include "generators/base/text.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Even if every byte needs an escape, the line fits the one page that a writable pipe has free. */
enum { LONGEST_LOGGED_TARGET = 580 };

struct line {
    const struct exchange *exchange;
    int status;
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

static const char *time_stamp(struct job *job) {
    struct timespec now;
    struct tm parts;
    char seconds[sizeof "2000-01-01T00:00:00"] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(seconds, sizeof seconds, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    return text_format(job, "%s.%03dZ", seconds, (int)(now.tv_nsec / 1000000));
}

/* Up to what may be a key that was sent wrongly: as api_key, after a second ?, or encoded twice. */
static size_t length_before_key(const char *target) {
    for (const char *word = target; (word = strcasestr(word, "key")); word++)
        if (word[3] == '=' || word[3] == '%')
            return (size_t)(word + 3 - target);
    return strlen(target);
}

/* A request that was not let in may have its key under any name, and one that a secret preset
 * refused may have its seed. So their queries are left out. */
static const char *logged_target(struct job *job, const struct line *line) {
    const struct exchange *exchange = line->exchange;
    const struct preset *preset = exchange->request.preset;
    const bool discreet =
        (exchange->server->keys && !exchange->key_line) ||
        (line->status == MHD_HTTP_BAD_REQUEST && preset && secret_guards(preset->generator));
    const size_t length = size_minimum(strcspn(exchange->target, discreet ? "?&;%" : ""),
                                       length_before_key(exchange->target));
    return text_make_valid(
        job, text_copy(job, exchange->target, size_minimum(length, LONGEST_LOGGED_TARGET)));
}

static void write_line(struct job *job, void *context) {
    const struct line *line = context;
    const struct exchange *exchange = line->exchange;
    const struct address_text client = address_format(&exchange->client);
    struct value record = VALUE_OF_MEMBERS(
        job, {"time", VALUE_OF_TEXT(time_stamp(job))}, {"id", VALUE_OF_TEXT(exchange->id)},
        {"client", VALUE_OF_TEXT(client.text)},
        {"method", VALUE_OF_TEXT(text_make_valid(job, exchange->method))},
        {"target", VALUE_OF_TEXT(logged_target(job, line))},
        {"status", VALUE_OF_INTEGER(line->status)},
        {"ms", VALUE_OF_NUMBER((double)line->microseconds / 1000)});
    if (exchange->cacheable)
        value_add(job, &record, "cache", VALUE_OF_TEXT(exchange_cache_level(exchange)));
    if (exchange->cacheable && line->status == MHD_HTTP_OK)
        value_add(job, &record, "bytes", VALUE_OF_INTEGER((int64_t)exchange->waiter.body.size));
    if (exchange->key_line)
        value_add(job, &record, "caller", VALUE_OF_INTEGER((int64_t)exchange->key_line));
    struct buffer *out = buffer_create(job);
    json_write(out, &record);
    buffer_append_text(out, "\n");
    if (!write_without_waiting(out))
        atomic_fetch_add(&exchange->server->metrics.dropped_log_lines, 1);
}

void access_log_write(const struct exchange *exchange, int status, uint64_t nanoseconds) {
    struct job job;
    job_create(&job, &exchange->server->exchange_host);
    job_try(&job, write_line, &(struct line){exchange, status, nanoseconds / 1000});
    job_destroy(&job);
}
