/* A request's target, from which the API key is taken before anything can log or cache it. */
#include "api/url.h"
#include "generators/base/text.h"
#include "server/http/target.h"
#include "tests/fuzz/fuzz.h"

static struct value read_pairs(struct job *job, const char *target) {
    struct value pairs = VALUE_EMPTY_OBJECT;
    if (strchr(target, '?'))
        url_read_query(job, strchr(target, '?') + 1, &pairs);
    return pairs;
}

/* The binder's own reading of the query is the judge: it finds all but the keys in the copy. A
 * bare `key`, with no =, gives nothing away, and may stay. */
static void check_pairs(struct job *job, const char *target, const char *copy,
                        struct target_key key) {
    const struct value all = read_pairs(job, target), kept = read_pairs(job, copy);
    size_t next = 0;
    const char *last_key = NULL;
    for (const struct value *pair = all.items; pair && pair < all.items + all.count; pair++) {
        const bool is_key = text_equal_ignoring_case(pair->name, "key");
        const bool stays = next < kept.count && text_equal(kept.items[next].name, pair->name) &&
                           text_equal(kept.items[next].text, pair->text);
        CHECK(is_key ? !stays || !*pair->text : stays, "%s in %s", pair->name, copy);
        next += stays;
        last_key = is_key && !stays ? pair->text : last_key;
    }
    CHECK(next == kept.count && key.count == all.count - kept.count, "%s", copy);
    CHECK(!key.text == !last_key, "%s", copy);
    if (key.text && *key.text && last_key && *last_key)
        CHECK(text_equal(read_pairs(job, text_format(job, "?=%s", key.text)).items->text, last_key),
              "%s", key.text);
}

static void run(struct job *job, struct input input) {
    const char *target = fuzz_text(job, input);
    char *copy = JOB_ARRAY(job, char, strlen(target) + 1);
    const struct target_key key = target_copy_without_key(target, copy);
    const size_t path_length = strcspn(copy, "?"), end = strcspn(target, "?");
    CHECK(path_length <= end && memcmp(copy, target + end - path_length, path_length) == 0 &&
              (path_length == end || text_after(target, "http://")),
          "%s", copy);
    check_pairs(job, target, copy, key);
}

static void sow(struct job *job, struct corpus *corpus) {
    static const char *const seeds[] = {"/v1/a.png?key=k1", "/?seed=1&%4b%45%79=a+b%26&x=2&",
                                        "http://example.test?key=&monkey=1&key&key=z", "?key="};
    (void)job;
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        corpus_add_text(corpus, "%s", seeds[i]);
    corpus_add_words(corpus, "key=|&key=|KEY|%6b|%65|%59|%3d|%26|%6|http://|?|&&");
}

FUZZ_TARGET(.run = run, .sow = sow)
