/* Tables, images and long texts written as @FILE, in a flag or in a manifest. */
#pragma once

#include "generators/model/generator.h"

/* The row of that name if it can take its value from a file, or NULL. */
const struct parameter *attachment_row(const struct generator *generator, const char *name);

/* The file's content, as the text that the binder takes for the row. */
const char *attachment_read(struct job *job, const struct parameter *row, const char *path);
