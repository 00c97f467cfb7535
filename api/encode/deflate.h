/* Whole-buffer compression with libdeflate. */
#pragma once

#include "api/encode/buffer.h"

enum deflate_wrapper { DEFLATE_ZLIB, DEFLATE_GZIP };

/* `level` is libdeflate's, from 1 to 12. */
void deflate_write(struct buffer *out, enum deflate_wrapper wrapper, int level, const void *bytes,
                   size_t size);
