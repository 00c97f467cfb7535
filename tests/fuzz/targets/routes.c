/* The path of a URL. */
#include "api/url.h"
#include "generators/base/text.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/drafts.h"

static void check_variable(const char *text) {
    CHECK(!text || (*text && !strchr(text, '/')), "%s", text);
}

static void run(struct job *job, struct input input) {
    const char *target = fuzz_text(job, input);
    const size_t length = strcspn(target, "?");
    const char *path = url_decode_path(job, job_copy(job, target, length), length);
    CHECK(text_valid_length(path) == strlen(path) && strlen(path) <= length, "%s", path);

    const struct route_match match = route_match(job, path);
    check_variable(match.generator);
    check_variable(match.format);
    for (size_t i = 0; i < match.arguments.count; i++)
        check_variable(match.arguments.items[i].text);
    const char *again =
        binding_path(job, match.route, match.generator, match.format, &match.arguments);
    CHECK(text_equal(again, path), "%s matched as %s", path, again);

    const struct request request = binding_bind_text(job, text_copy(job, target, length), "");
    binding_check(job, &request);
}

static void sow(struct job *job, struct corpus *corpus) {
    const struct draft_list drafts = drafts_of_catalog(job);
    for (size_t i = 0; i < drafts.count; i++)
        corpus_add_text(corpus, "%s", drafts.items[i].path);
    for (const struct route *route = routes; route < routes + route_count; route++)
        if (!route_takes_parameters(route))
            corpus_add_text(corpus, "%s",
                            binding_path(job, route, drafts.items->entry->generator->name, NULL,
                                         &VALUE_EMPTY_OBJECT));
    corpus_add_tables(corpus, "/%s/");
    corpus_add_words(corpus, "%2F|%2e|%00|%c3%a9|%ff|%|@2x|/../|//|-0|1e3|.0|%20");
}

FUZZ_TARGET(.run = run, .sow = sow)
