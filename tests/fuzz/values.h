/* Values for a row of any parameter table: mostly within its bounds, and often at them. */
#pragma once

#include "tests/fuzz/dice.h"
#include "tests/fuzz/fuzz.h"

/* Returns a new reference: a change to `old`, or a fresh value. `old` may be NULL. */
json_t *values_draw(struct job *job, struct dice *dice, const struct parameter *row, json_t *old);

/* For the options whose values are names that a generator offers, which no table states. */
json_t *values_draw_option(struct job *job, struct dice *dice, const struct catalog_entry *entry,
                           enum option option, json_t *old);

/* A copy that lasts as long as the job. */
json_t *values_to_json(struct job *job, const struct value *value);
