/* Help and the reference pages, written from the parameter tables. */
#pragma once

#include "api/catalog.h"
#include "api/encode/buffer.h"

enum help_style { HELP_TERMINAL, HELP_MARKDOWN };

/* Flags with their meanings, or a Markdown table. `rows` has a bit for each row to show. */
void help_write_parameters(struct buffer *out, enum help_style style,
                           const struct parameter_table *table, uint64_t rows);

/* Its summary, layers, presets, parameters and examples. */
void help_write_generator(struct buffer *out, enum help_style style,
                          const struct catalog_entry *entry);

/* Refuses flags that are left over, offering the nearest of the table's and of `others`. */
void help_refuse_flags(struct job *job, const struct value *flags,
                       const struct parameter_table *table, const char *const *others);

void help_print(struct buffer *text);
