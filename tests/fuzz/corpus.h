/* A target's seeds and dictionary. They are made afresh for each run, mostly from the tables. */
#pragma once

#include "api/catalog.h"

struct corpus;

/* Writes FOLDER/dictionary, and files in FOLDER/seeds/, which must exist. */
struct corpus *corpus_create(struct job *job, const char *folder);

void corpus_add(struct corpus *corpus, const void *bytes, size_t size);
PRINTF_LIKE(2, 3) void corpus_add_text(struct corpus *corpus, const char *format, ...);

/* The words are parted by bars. */
void corpus_add_words(struct corpus *corpus, const char *words);

/* The names, choices and bounds of all options and parameters, and the names of all generators and
 * of what they offer. Each name also comes as `pattern` spells it, such as "&%s=". */
void corpus_add_tables(struct corpus *corpus, const char *pattern);

/* An array of the names in the generator's legends, under its defaults. */
struct value corpus_legend_names(struct job *job, const struct catalog_entry *entry);
