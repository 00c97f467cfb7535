#include "server/attachment.h"

#include "api/image.h"
#include "api/options.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "server/files.h"

/* A text that may be longer is a document, such as a pattern, and so may come from a file. */
enum { LONGEST_LINE = 4096 };

const struct parameter *attachment_row(const struct generator *generator, const char *name) {
    const struct parameter *row = parameter_find(&generator->parameters, name);
    row = row ? row : parameter_find(&options_table, name);
    const bool large =
        row && (row->type == PARAMETER_TYPE_JSON || row->type == PARAMETER_TYPE_IMAGE ||
                (row->type == PARAMETER_TYPE_TEXT && row->maximum > LONGEST_LINE));
    return large ? row : NULL;
}

const char *attachment_read(struct job *job, const struct parameter *row, const char *path) {
    const struct blob file = file_read(job, path);
    const char *text = (const char *)file.bytes;
    const bool image = row->type == PARAMETER_TYPE_IMAGE;
    if (image && image_is_png(file.bytes, file.size))
        return image_data_uri(job, file.bytes, file.size);
    if (text_valid_length(text) != file.size)
        bind_fail(job, place_of(row->name), "names a file that is %s UTF-8 text; save it as that",
                  image ? "neither a PNG nor" : "not");
    text = text_skip_mark(text);
    if (*text == '\0')
        bind_fail(job, place_of(row->name), "names a file that is empty");
    return text;
}
