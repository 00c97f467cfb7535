/* The formats, and the styles of PNG: what each holds, and which options it reads. */
#pragma once

#include "api/options.h"
#include "generators/model/generator.h"

enum format {
    FORMAT_JSON,
    FORMAT_CBOR,
    FORMAT_PNG,
    FORMAT_R16,
    FORMAT_R32,
    FORMAT_GEOJSON,
    FORMAT_SVG,
    FORMAT_GLB,
    FORMAT_TMJ,
    FORMAT_TXT,
    FORMAT_MVT,
    FORMAT_COUNT
};

/* What an output takes of a generator's layers. */
enum subject {
    SUBJECT_ALL_LAYERS,
    SUBJECT_ONE_FIELD,
    SUBJECT_ONE_TILEMAP,
    SUBJECT_ONE_TILEMAP_OR_RECORDS,
    SUBJECT_TILEMAP_AND_FEATURES,
    SUBJECT_FEATURES,
};

/* A format, or for PNG one of its styles. */
struct output_definition {
    enum subject subject;
    option_set options;
    bool picture; /* a release may restyle it */
};

struct format_definition {
    const char *name;
    const char *media_type;
    const char *description;
    bool text;
    bool compressible; /* as all text is */
    bool tiles_only;
    struct output_definition output; /* of PNG: what any of its styles takes */
};

extern const struct format_definition formats[FORMAT_COUNT];
extern const struct output_definition styles[STYLE_COUNT];

static inline bool format_compresses(enum format format) {
    return formats[format].text || formats[format].compressible;
}

/* The layers of which the subject needs at least one. */
layer_set format_subject_layers(enum subject subject, const struct generator *generator);

/* "one field" */
const char *format_subject_name(enum subject subject);

/* Whether the generator's windows and chunks come in the format. */
bool format_suits(enum format format, const struct generator *generator);
