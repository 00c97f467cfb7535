#include "generators/algo/voronoi/events.h"

enum { EXACT_WORK = 150 };

struct events events_create(struct job *job, size_t most_arcs) {
    return (struct events){job, JOB_ARRAY(job, struct event, most_arcs + 1), 0};
}

static inline bool is_sooner(const struct events *events, struct event a, struct event b) {
    const int64_t lead = a.time - b.time;
    if (lead < -CIRCLE_DOUBT || lead > CIRCLE_DOUBT)
        return lead < 0;
    job_spend(events->job, EXACT_WORK);
    return circle_ends_sooner(&a.arc->circle, &b.arc->circle);
}

static void put(const struct events *events, uint32_t slot, struct event event) {
    events->slots[slot] = event;
    event.arc->slot = slot;
}

/* Fills an empty slot with the event, and moves it up or down to where it belongs. */
static void settle(const struct events *events, uint32_t slot, struct event event) {
    const struct event *slots = events->slots;
    const uint32_t start = slot;
    for (; slot > 1 && is_sooner(events, event, slots[slot / 2]); slot /= 2)
        put(events, slot, slots[slot / 2]);
    while (slot >= start && 2 * slot <= events->count) {
        uint32_t child = 2 * slot;
        child += child < events->count && is_sooner(events, slots[child + 1], slots[child]);
        if (!is_sooner(events, slots[child], event))
            break;
        put(events, slot, slots[child]);
        slot = child;
    }
    put(events, slot, event);
}

void events_drop(struct events *events, struct arc *arc) {
    if (!arc->slot)
        return;
    const struct event last = events->slots[events->count--];
    if (last.arc != arc)
        settle(events, arc->slot, last);
    arc->slot = 0;
}

void events_review(struct events *events, struct arc *arc) {
    if (!arc->previous || !arc->next)
        return;
    const struct circle circle = circle_through(arc->previous->focus, arc->focus, arc->next->focus);
    if (circle.divisor <= 0) {
        events_drop(events, arc);
        return;
    }
    arc->circle = circle;
    settle(events, arc->slot ? arc->slot : ++events->count,
           (struct event){circle_time(&circle), arc});
}

struct arc *events_due(const struct events *events, const struct site *site) {
    if (events->count == 0)
        return NULL;
    const struct event first = events->slots[1];
    if (!site)
        return first.arc;
    const struct circle point = circle_at(*site);
    const int64_t lead = circle_time(&point) - first.time;
    const bool later = lead < -CIRCLE_DOUBT ||
                       (lead <= CIRCLE_DOUBT && circle_ends_sooner(&point, &first.arc->circle));
    return later ? NULL : first.arc;
}
