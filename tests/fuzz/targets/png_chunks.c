/* PNG files whose framing is sound, and whose chunks say anything in any order. An input is a run
 * of records: a chunk's type, a byte for its length, and its data. We add the signature and the
 * CRCs, and compress the data of the type "ZDAT" into an IDAT, so that no checksum stops the
 * fuzzer. */
#include "api/encode/buffer.h"
#include "api/image.h"
#include "tests/fuzz/images.h"

#include <arpa/inet.h>
#include <zlib.h>

enum { TYPE_SIZE = 4, RECORD_HEAD = TYPE_SIZE + 1 };

/* After the fuzzer's own scan lines come this many zeros for each unit of their last byte. Those
 * are blank scan lines, or else more data than the pixels need. */
enum { PADDING = 32 };

static void append_word(struct buffer *file, size_t number) {
    buffer_append(file, &(uint32_t){htonl((uint32_t)number)}, sizeof(uint32_t));
}

static void append_chunk(struct buffer *file, const char *type, struct input data) {
    append_word(file, data.size);
    const size_t start = file->size;
    buffer_append(file, type, TYPE_SIZE);
    buffer_append(file, data.bytes, data.size);
    append_word(file, crc32_z(0, file->bytes + start, file->size - start));
}

static void append_compressed(struct job *job, struct buffer *file, struct input lines) {
    const size_t size =
        lines.size + (lines.size ? (unsigned char)lines.bytes[lines.size - 1] * PADDING : 0);
    Bytef *padded = memcpy(job_allocate_zeroed(job, size, 1), lines.bytes, lines.size);
    z_stream stream = {.next_in = padded, .avail_in = size};
    CHECK(deflateInit2(&stream, (int)size % 2, Z_DEFLATED, 9, 1, Z_DEFAULT_STRATEGY) == Z_OK,
          "zlib");
    stream.avail_out = deflateBound(&stream, size);
    char *packed = JOB_ARRAY(job, char, stream.avail_out);
    stream.next_out = (Bytef *)packed;
    CHECK(deflate(&stream, Z_FINISH) == Z_STREAM_END, "zlib");
    deflateEnd(&stream);
    append_chunk(file, "IDAT", (struct input){packed, stream.total_out});
}

static struct buffer *frame(struct job *job, struct input input) {
    struct buffer *file = buffer_create(job);
    buffer_append_text(file, "\x89PNG\r\n\x1a\n");
    for (size_t at = 0; at + RECORD_HEAD <= input.size;) {
        const char *type = input.bytes + at;
        const struct input data = {type + RECORD_HEAD, size_minimum((unsigned char)type[TYPE_SIZE],
                                                                    input.size - at - RECORD_HEAD)};
        if (memcmp(type, "ZDAT", TYPE_SIZE) == 0)
            append_compressed(job, file, data);
        else
            append_chunk(file, type, data);
        at += RECORD_HEAD + data.size;
    }
    return file;
}

struct decoding {
    const char *uri;
    const struct image_cells *image;
};

static void decode(struct job *job, void *context) {
    struct decoding *decoding = context;
    decoding->image = images_bind(job, VALUE_OF_TEXT(decoding->uri)).parsed;
}

static void run(struct job *job, struct input input) {
    const struct buffer *file = frame(job, input);
    struct decoding decoding = {.uri = image_data_uri(job, file->bytes, file->size)};
    if (!job_try(job, decode, &decoding)) {
        CHECK(job->failure.kind == FAILURE_INVALID && strcmp(job->failure.parameter, "image") == 0,
              "%s", job->failure.detail);
        job_rethrow(job, &job->failure);
    }
    const unsigned char *header = memmem(file->bytes, file->size, "\0\0\0\rIHDR", 8);
    CHECK(header, "an image with no header");
    uint32_t sides[2];
    memcpy(sides, header + 8, sizeof sides);
    CHECK(decoding.image->width == ntohl(sides[0]) && decoding.image->height == ntohl(sides[1]),
          "%zu x %zu", decoding.image->width, decoding.image->height);
}

#define ADD_SEED(corpus, records) corpus_add(corpus, records, sizeof(records) - 1)
#define HEADER(depth_and_type, interlace) "IHDR\x0d\0\0\0\3\0\0\0\2" depth_and_type "\0\0" interlace

static void sow(struct job *job, struct corpus *corpus) {
    (void)job;
    ADD_SEED(corpus, HEADER("\x08\0", "\0") "ZDAT\x08\0xyz\4pq\0IEND\0");
    ADD_SEED(corpus, HEADER("\x10\6", "\1") "gAMA\4\0\1\0\0ZDAT\3\1z\3IEND\0");
    ADD_SEED(corpus, HEADER("\2\3", "\0") "PLTE\6rgbRGBtRNS\1\x80ZDAT\4\0\x1b\2\0IEND\0");
    ADD_SEED(corpus, HEADER("\x08\2", "\0") "zTXt\4k\0\0xtRNS\6\0\0\0\0\0\0ZDAT\2\3\xffIEND\0");
    ADD_SEED(corpus, HEADER("\1\0", "\0") "IDAT\0IDAT\x0b\x78\x01\x01\4\0\xfb\xff\0p\0qIEND\0");
    corpus_add_words(corpus,
                     "IHDR\x0d|PLTE\3|tRNS\2|IDAT\1|ZDAT\2|IEND|iCCP\4|zTXt\4|iTXt\4|sBIT\1|"
                     "eXIf\4|acTL\x08|\x7f\xff\xff\xff|\1\x2c|\1\x2d");
}

FUZZ_TARGET(.run = run, .sow = sow)
