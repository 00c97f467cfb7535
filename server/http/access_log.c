#include "server/http/access_log.h"

#include "api/encode/json.h"
#include "generators/base/text.h"

#include <stdio.h>
#include <time.h>

struct line {
    const struct exchange *exchange;
    uint64_t microseconds;
};

static void write_line(struct job *job, void *context) {
    const struct line *line = context;
    const struct exchange *exchange = line->exchange;
    const time_t now = time(NULL);
    struct tm parts;
    char stamp[sizeof "2000-01-01T00:00:00Z"] = "";
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));

    struct value record =
        VALUE_OF_MEMBERS(job, {"time", VALUE_OF_TEXT(stamp)},
                         {"method", VALUE_OF_TEXT(text_make_valid(job, exchange->method))},
                         {"target", VALUE_OF_TEXT(text_make_valid(job, exchange->target))},
                         {"status", VALUE_OF_INTEGER(exchange->status)},
                         {"ms", VALUE_OF_NUMBER((double)line->microseconds / 1000)});
    if (exchange->cache_status)
        value_add(job, &record, "cache", VALUE_OF_TEXT(exchange->cache_status));
    struct buffer *out = buffer_create(job);
    json_write(out, &record);
    buffer_append_text(out, "\n");
    fwrite(out->bytes, 1, out->size, stdout);
    fflush(stdout);
}

void access_log_write(const struct exchange *exchange, uint64_t nanoseconds) {
    struct job job;
    job_create(&job, &exchange->server->exchange_host);
    job_try(&job, write_line, &(struct line){exchange, nanoseconds / 1000});
    job_destroy(&job);
}
