/* A parameter's row as JSON Schema. */
#pragma once

#include "generators/model/parameter.h"

struct value schema_of(struct job *job, const struct parameter *row);
