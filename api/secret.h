/* Secret presets: all that decides what of one may leave the server.
 *
 * A secret preset has a generator of its own: a copy that makes the same data, but only of the
 * layers that the preset allows. Requests order from that copy, so whatever a route or an encoder
 * asks of it, nothing else comes out. The seed is in the order alone, and secret_add_seed is the
 * one way from there into a reply, a link or a lock file. */
#pragma once

#include "api/route.h"
#include "generators/model/scene.h"

/* What a preset's file allows: arrays of names. */
struct secret_terms {
    const char *preset;
    const struct value *layers;
    const struct value *finds; /* or NULL */
};

/* The copy. It lives in the job's arena. */
const struct generator *secret_generator(struct job *job, const struct generator *whole,
                                         struct secret_terms terms);

/* What stands for the file in pins, keys and ETags, from the file's own SHA-256. */
struct digest secret_digest(struct digest of_file);

/* All below take any generator, and withhold nothing of one that is no such copy. */

bool secret_guards(const struct generator *generator);

layer_set secret_allowed_layers(const struct generator *generator);

/* Each fails the job if the preset does not allow it. */
void secret_check_route(struct job *job, const struct generator *generator,
                        const struct route *route);
void secret_check_arguments(struct job *job, const struct generator *generator,
                            const struct value *arguments);
void secret_check_layers(struct job *job, const struct generator *generator, layer_set layers);
void secret_check_kind(struct job *job, const struct generator *generator, const char *kind);

/* Adds the member `seed`, as a decimal string, unless it is secret. */
void secret_add_seed(struct job *job, const struct order *order, struct value *object);

/* What a search found, less the properties that are named after a withheld layer. */
struct feature_list secret_filter_found(struct job *job, const struct generator *generator,
                                        struct feature_list found);
