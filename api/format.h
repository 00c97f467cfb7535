/* The formats, and the styles of PNG: what each holds, and which options it reads. */
#pragma once

#include "api/options.h"
#include "generators/model/generator.h"

enum format { FORMAT_JSON, FORMAT_CBOR, FORMAT_PNG, FORMAT_R16, FORMAT_R32, FORMAT_COUNT };

/* What a format or a style needs of a generator's layers. */
enum subject { SUBJECT_ALL_LAYERS, SUBJECT_ONE_FIELD, SUBJECT_ONE_TILEMAP };

struct format_definition {
    const char *name;
    const char *media_type;
    const char *description;
    bool text; /* worth compressing */
    enum subject subject;
    option_set options;
};

struct style_definition {
    enum subject subject;
    bool picture; /* a release may restyle it, and it can be magnified */
};

extern const struct format_definition formats[FORMAT_COUNT];
extern const struct style_definition styles[];

bool format_subject_takes(enum subject subject, enum layer_kind kind);

/* Whether the generator has a layer for the format. */
bool format_suits(enum format format, const struct generator *generator);
