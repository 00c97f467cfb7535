/* An operator's preset as its file has it, before it is bound to any version of its generator. */
#pragma once

#include "generators/model/parameter.h"

struct preset_content {
    struct value parameters; /* the members that are left to the generator */
    uint64_t seed;
    bool short_seed; /* a small number, or a few characters */
    bool secret;
    struct content layers, finds; /* the names that a secret one allows */
    struct digest digest;         /* fit to be shown */
};

/* If the file is a secret preset, or is broken and may be one, no failure quotes its seed. */
struct preset_content preset_file_read(struct job *job, const char *text, size_t size);
