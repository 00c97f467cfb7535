/* What came of the requests of a load. It starts out zero. */
#pragma once

#include "tests/soak/inbox.h"
#include "tests/soak/series.h"
#include "tests/soak/targets.h"

enum outcome { OUTCOME_SERVED, OUTCOME_REFUSED, OUTCOME_LEFT, OUTCOME_WRONG, OUTCOME_COUNT };

enum wait { WAIT_HIT, WAIT_LIGHT, WAIT_HEAVY, WAIT_STREAM, WAIT_REFUSAL, WAIT_COUNT };

struct tally {
    size_t outcomes[KIND_COUNT][OUTCOME_COUNT];
    struct series milliseconds[WAIT_COUNT];
    size_t hot_misses, gzipped, slow_reads, reopened;
    size_t unsent; /* were due while every connection was busy */
};

/* Judges a whole reply. Its time counts unless it is negative. */
void tally_reply(struct tally *tally, const struct target *target, const struct inbox *reply,
                 double milliseconds);

/* The first few are also printed. */
void tally_wrong(struct tally *tally, const struct target *target, const char *cause);

size_t tally_total(const struct tally *tally, enum outcome outcome);
size_t tally_requests(const struct tally *tally);
void tally_free(struct tally *tally);
