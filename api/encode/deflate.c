#include "api/encode/deflate.h"

#include <libdeflate.h>

enum { BYTE_WORK = 16 };

static void release(void *compressor) {
    libdeflate_free_compressor(compressor);
}

void deflate_write(struct buffer *out, enum deflate_wrapper wrapper, int level, const void *bytes,
                   size_t size) {
    job_spend(out->job, size * BYTE_WORK);
    struct libdeflate_compressor *compressor =
        job_require_memory(out->job, libdeflate_alloc_compressor(level));
    job_defer(out->job, release, compressor);
    const size_t bound = libdeflate_gzip_compress_bound(compressor, size); /* the larger wrapper */
    unsigned char *room = buffer_reserve(out, bound);
    out->size += wrapper == DEFLATE_GZIP
                     ? libdeflate_gzip_compress(compressor, bytes, size, room, bound)
                     : libdeflate_zlib_compress(compressor, bytes, size, room, bound);
}
