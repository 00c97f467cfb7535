/* JSON text to a canonical value tree, for requests, presets and built-in content alike. */
#pragma once

#include "generators/model/parameter.h"

/* Call once, before any thread starts. */
void json_input_prepare(void);

/* The tree lives in the job's arena. Errors give the line and the column, and name `place`. If
 * that has no parameter, the members of the document are taken to be parameters. */
struct value json_input_read(struct job *job, const char *text, size_t size, struct place place);
