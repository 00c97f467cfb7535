/* The binder: from a value, however it was spelt, to a checked field of a parameter struct.
 * What does not fit fails the job with FAILURE_INVALID and a message that says what would. */
#pragma once

#include "generators/model/parameter.h"

/* The place of a top-level parameter, and of an item within a place. */
struct place place_of(const char *parameter);
struct place place_item(struct job *job, struct place array, size_t index);

PRINTF_LIKE(3, 4)
_Noreturn void bind_fail(struct job *job, struct place place, const char *format, ...);

/* The field may point into the value, which must live as long. */
void bind_value(struct job *job, const struct parameter *row, const struct value *value,
                void *parameters, struct place place);

/* Zeroes the struct, then binds each row's default. */
void bind_defaults(struct job *job, const struct parameter_table *table, void *parameters);

/* Binds the members of an object over what the struct holds, and returns which rows were given,
 * a bit each. With no place, the members are themselves top-level parameters. */
uint64_t bind_object(struct job *job, const struct parameter_table *table,
                     const struct value *object, void *parameters, const struct place *place);

/* Refuses any row among `given` that the chosen method does not read. */
void bind_check_applies(struct job *job, const struct parameter_table *table,
                        const void *parameters, uint64_t given);

/* For a `read` function: one number within bounds. */
double bind_number(struct job *job, const struct value *value, double minimum, double maximum,
                   struct place place);
int64_t bind_integer(struct job *job, const struct value *value, double minimum, double maximum,
                     struct place place);

/* Collects the names that would have been right, to offer the one nearest to a wrong one. */
struct suggestion {
    const char *wrong;
    const char *nearest;
    const char *all;
};

void suggestion_add(struct job *job, struct suggestion *suggestion, const char *name);

/* `there is no layer "hight"; the nearest is "height" (all: height, depth)` */
const char *suggestion_message(struct job *job, const struct suggestion *suggestion,
                               const char *noun);
