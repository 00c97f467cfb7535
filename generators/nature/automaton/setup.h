/* The automaton's parameters, and what they come to. A rule may say what other parameters say too,
 * and a pattern may bring a rule. The request prevails over the pattern, but must not contradict
 * itself. */
#pragma once

#include "generators/algo/cellular.h"
#include "generators/nature/automaton/rle.h"

#define SETUP_AUTOMATIC "auto"

/* A size, a radius or a choice of 0 is left to the rule. */
struct automaton_parameters {
    int64_t width, height;
    const char *rule;
    unsigned neighborhood;
    int64_t radius;
    double fill;
    const char *pattern;
    int64_t iterations;
    unsigned edges;
};

extern const char *const setup_neighborhood_names[], *const setup_edge_names[];

struct setup {
    const struct cell_rule *rule;
    enum cellular_edges edges;
    size_t width, height;
    double fill;
    struct rle pattern; /* with no body if there is none */
    size_t left, top;   /* of the pattern */
};

/* Refuses what is malformed or does not go together. */
struct setup setup_settle(struct job *job, const struct automaton_parameters *automaton);

/* The first generation. */
struct cellular setup_start(struct job *job, const struct setup *setup, uint64_t seed);
