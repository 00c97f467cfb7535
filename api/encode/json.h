/* Compact JSON text. A sample is written with the fewest digits that its layer's decimals allow. */
#pragma once

#include "api/encode/buffer.h"
#include "generators/model/value.h"

void json_write(struct buffer *out, const struct value *value);

/* A line for each object of an array, with its values parted by tabs. A text has no quotes, unless
 * it needs them to stay in its column. */
void json_write_lines(struct buffer *out, const struct value *rows);

/* Writes what, in place of its first byte, gives an encoded object one more member. */
void json_write_new_head(struct buffer *out, const struct member *member);
