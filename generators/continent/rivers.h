/* The river network: every link of the drainage that carries enough rain becomes a reach.
 *
 * Reaches take their surfaces from the hydrology's levels, so they only fall, and follow the
 * drainage, so they end in a lake or the sea. */
#pragma once

#include "generators/continent/erosion.h"
#include "generators/continent/lakes.h"
#include "generators/continent/reach.h"

struct river_network {
    const struct reach *reaches; /* in the order of their nodes */
    size_t count;
    const uint8_t *damp; /* a plane: from 0 on dry heights to 255 on the banks of a great river */
};

/* Keeps the result with job_keep. */
struct river_network rivers_trace(struct job *job, const struct geography *geography,
                                  const struct landscape *landscape,
                                  const struct hydrology *hydrology);

/* The index of the first reach whose node is not before this one. */
size_t rivers_seek(const struct river_network *network, size_t node);

/* Calls `visit` for the reaches that may meet the window, and for some others near it. */
void rivers_visit(const struct river_network *network, struct patch patch,
                  const struct window *window, void (*visit)(const struct reach *, void *),
                  void *context);
