/* The queue of circle events: a binary heap of the arcs that are about to vanish, soonest first. */
#pragma once

#include "generators/algo/voronoi/beach.h"

struct event {
    int64_t time;
    struct arc *arc;
};

struct events {
    struct job *job;
    struct event *slots; /* from 1 */
    uint32_t count;
};

struct events events_create(struct job *job, size_t most_arcs);

/* Queues, moves or drops the event of an arc whose neighbours have changed. */
void events_review(struct events *events, struct arc *arc);

void events_drop(struct events *events, struct arc *arc);

/* The arc that vanishes next, unless that is after the sweep reaches `site`; which may be NULL. */
struct arc *events_due(const struct events *events, const struct site *site);
