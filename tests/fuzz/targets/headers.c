/* The value of a request header. */
#include "server/http/headers.h"

#include "generators/base/text.h"
#include "tests/fuzz/fuzz.h"

#include <ctype.h>

static bool accepts_after(struct job *job, const char *before, const char *text) {
    return headers_accept_gzip(text_format(job, "%s%s", before, text));
}

static void check_accept_encoding(struct job *job, const char *text) {
    const bool accepts = headers_accept_gzip(text);
    const bool names_gzip = strcasestr(text, "gzip");
    char *upper = text_copy(job, text, strlen(text));
    for (char *next = upper; *next; next++)
        *next = (char)toupper((unsigned char)*next);
    CHECK(!accepts || names_gzip || strchr(text, '*'), "gzip was not offered");
    CHECK(headers_accept_gzip(upper) == accepts, "case matters");
    CHECK(accepts_after(job, "br;q=0, gzipped,", text) == accepts, "other codings matter");
    CHECK(accepts_after(job, "gzip;q=0.001,", text), "what follows gzip takes it back");
    CHECK(!accepts_after(job, "*, gzip ; q=0.0,", text), "a refusal of gzip is passed over");
    CHECK(names_gzip || headers_accept_gzip(text_format(job, "%s, gzip", text)),
          "gzip is missed at the end");
}

/* A link is built from it, in JSON and in headers. */
static void check_host(const char *text) {
    if (!headers_host_is_plain(text))
        return;
    CHECK(*text && !strpbrk(text, "/\\?#@%\"'<>&,;"), "%s", text);
    for (const char *next = text; *next; next++)
        CHECK(*next > ' ' && *next < 0x7f, "%s", text);
}

static void run(struct job *job, struct input input) {
    const char *text = fuzz_text(job, input);
    check_accept_encoding(job, text);
    check_host(text);
}

static void sow(struct job *job, struct corpus *corpus) {
    static const char *const seeds[] = {"gzip, deflate, br", "identity;q=1, *;q=0",
                                        "GZIP ; q=0.5",      "tiles.example.test:8080",
                                        "[::1]:80",          "a"};
    (void)job;
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        corpus_add_text(corpus, "%s", seeds[i]);
    corpus_add_words(corpus, "gzip|*|;q=0|;q=1|;q=|nan|-1|1e-999|0x0|, |\t|\r\n|@|/");
}

FUZZ_TARGET(.run = run, .sow = sow)
