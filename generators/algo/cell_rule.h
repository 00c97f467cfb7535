/* The rule of a two-state automaton in which a cell's fate follows from its count of live
 * neighbours, and the notations for one: B3/S23, 23/3, B2/S013V, B34..45/S33..57, and Golly's
 * Larger than Life, R5,C0,M1,S34..58,B34..45,NM. */
#pragma once

#include "generators/model/parameter.h"

enum {
    CELL_RULE_MOST_RADIUS = 64,
    CELL_RULE_MOST_COUNT = (2 * CELL_RULE_MOST_RADIUS + 1) * (2 * CELL_RULE_MOST_RADIUS + 1),
    CELL_RULE_LONGEST_TEXT = 1024,
};

enum neighborhood { NEIGHBORHOOD_UNSTATED, NEIGHBORHOOD_VON_NEUMANN, NEIGHBORHOOD_MOORE };

struct count_set {
    uint64_t bits[CELL_RULE_MOST_COUNT / 64 + 1];
    size_t end; /* past the highest count */
};

struct cell_rule {
    struct count_set born, survives;
    bool counts_itself;
    enum neighborhood neighborhood;
    size_t radius; /* 0 if unstated */
};

static inline bool count_set_has(const struct count_set *set, size_t count) {
    return set->bits[count / 64] >> count % 64 & 1;
}

/* What is malformed or not supported fails with the character at which it is. */
struct cell_rule *cell_rule_parse(struct job *job, const char *text, struct place place);

/* One text for all the ways to write the rule in its notation. */
const char *cell_rule_spell(struct job *job, const struct cell_rule *rule);

/* Makes what is still unstated Moore's neighbourhood and a radius of 1, and refuses a count that
 * the neighbourhood cannot hold. A rule must be settled before it is run. */
void cell_rule_settle(struct job *job, struct cell_rule *rule, struct place place);
