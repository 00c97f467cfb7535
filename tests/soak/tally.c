#include "tests/soak/tally.h"

#include "tests/support/require.h"

#include <string.h>

enum { MOST_PRINTED = 10 };

void tally_wrong(struct tally *tally, const struct target *target, const char *cause) {
    if (tally_total(tally, OUTCOME_WRONG) < MOST_PRINTED)
        fprintf(stderr, "wrong: %s %s: %s\n", target->method, target->path, cause);
    tally->outcomes[target->kind][OUTCOME_WRONG]++;
}

static bool is_gzipped(const struct inbox *reply) {
    return inbox_header(reply, "Content-Encoding: gzip");
}

/* NULL if it is a correct 200, or a proper 503. A busy server may leave out the gzip. */
static const char *fault_of(const struct target *target, const struct inbox *reply) {
    if (reply->status == 503) {
        const char *delay = inbox_header(reply, "Retry-After: ");
        if (!delay || strtol(delay, NULL, 10) < 1)
            return "a 503 with no Retry-After";
        return inbox_header(reply, "Content-Type: application/problem+json")
                   ? NULL
                   : "a 503 that is no problem document";
    }
    if (reply->status != 200)
        return format("status %d: %.200s", reply->status, inbox_body(reply));
    const struct reply expected = is_gzipped(reply) ? target->gzipped : target->plain;
    if (!expected.body)
        return "gzip that was not asked for";
    if (reply->body_size != expected.size ||
        memcmp(inbox_body(reply), expected.body, expected.size) != 0)
        return "other bytes than an idle server sends";
    return NULL;
}

static enum wait wait_of(const struct target *target, const struct inbox *reply) {
    if (reply->status == 503)
        return WAIT_REFUSAL;
    if (target->kind == KIND_STREAM)
        return WAIT_STREAM;
    if (inbox_header(reply, "Cache-Status: worldseed; hit"))
        return WAIT_HIT;
    return target->kind == KIND_HEAVY ? WAIT_HEAVY : WAIT_LIGHT;
}

void tally_reply(struct tally *tally, const struct target *target, const struct inbox *reply,
                 double milliseconds) {
    const char *fault = fault_of(target, reply);
    if (fault) {
        tally_wrong(tally, target, fault);
        return;
    }
    const enum wait wait = wait_of(target, reply);
    tally->outcomes[target->kind][wait == WAIT_REFUSAL ? OUTCOME_REFUSED : OUTCOME_SERVED]++;
    tally->hot_misses += target->kind == KIND_HOT_TILE && wait != WAIT_HIT;
    tally->gzipped += is_gzipped(reply);
    if (milliseconds >= 0)
        series_add(&tally->milliseconds[wait], milliseconds);
}

size_t tally_total(const struct tally *tally, enum outcome outcome) {
    size_t total = 0;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        total += tally->outcomes[kind][outcome];
    return total;
}

size_t tally_requests(const struct tally *tally) {
    size_t total = 0;
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        total += tally_total(tally, outcome);
    return total;
}

void tally_free(struct tally *tally) {
    for (enum wait wait = 0; wait < WAIT_COUNT; wait++)
        series_free(&tally->milliseconds[wait]);
}
