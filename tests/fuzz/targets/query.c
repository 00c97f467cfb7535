/* A query string, after a path that gives it a meaning. */
#include "api/url.h"
#include "generators/base/text.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/drafts.h"

static size_t count_pairs(const char *query) {
    size_t count = 0;
    for (const char *next = query; *next; next++)
        count += *next != '&' && (next == query || next[-1] == '&');
    return count;
}

static const char *write_query(struct job *job, struct value arguments) {
    struct buffer *query = buffer_create(job);
    url_write_query(query, &arguments);
    return buffer_text(query);
}

static void check_pairs(struct job *job, const char *query) {
    struct value pairs = VALUE_EMPTY_OBJECT, again = VALUE_EMPTY_OBJECT;
    url_read_query(job, query, &pairs);
    CHECK(pairs.count == count_pairs(query), "%zu pairs", pairs.count);
    for (size_t i = 0; i < pairs.count; i++) {
        const char *name = pairs.items[i].name, *text = pairs.items[i].text;
        CHECK(!name[text_valid_length(name)] && !text[text_valid_length(text)], "%s", name);
        json_t *strings = fuzz_keep_json(job, json_pack("[ss]", name, text));
        CHECK(strings, "jansson does not take %s=%s for UTF-8", name, text);
    }
    const char *written = write_query(job, pairs);
    CHECK(!strpbrk(written, " \"#+<>?\r\n"), "%s", written);
    fuzz_forbid_failure(written);
    url_read_query(job, written, &again);
    fuzz_allow_failure();
    CHECK(fuzz_values_equal(&pairs, &again), "%s", written);
}

static void run(struct job *job, struct input input) {
    const char *target = fuzz_text(job, input), *mark = strchr(target, '?');
    check_pairs(job, mark ? mark + 1 : target);
    const struct request request = binding_bind_text(job, target, "");
    binding_check(job, &request);
}

static void sow(struct job *job, struct corpus *corpus) {
    const struct draft_list drafts = drafts_of_catalog(job);
    for (size_t i = 0; i < drafts.count; i++) {
        const struct draft draft = draft_vary(job, drafts.items[i], i);
        corpus_add_text(corpus, "%s?%s", draft.path,
                        write_query(job, draft_arguments(job, &draft)));
    }
    for (size_t i = 0; i < fuzz_catalog()->count; i++) {
        const struct catalog_entry *entry = &fuzz_catalog()->entries[i];
        const struct value names = corpus_legend_names(job, entry);
        const char *name = names.count ? names.items[0].text : entry->generator->layers[0].name;
        const char *start = text_format(job, "/v1/%s.png?", entry->generator->name);
        corpus_add_text(corpus, "%scolors=%s:a0b,+%s+:%%23102030&_=1&", start, name,
                        entry->generator->layers[0].name);
        corpus_add_text(corpus, "%sstyle=Mask&entries=%s|%s,+%s", start, name, name, name);
        corpus_add_text(corpus, "%sstyle=grey16&range=-1.5,2e1&seed=a+name&x=+64.0", start);
    }
    corpus_add_tables(corpus, "&%s=");
    corpus_add_words(corpus, "%00|%ff|%c3%a9|%ed%a0%80|%2|%0A|%23|&_=|&&|==|1e999|-0|all|null|true|"
                             "18446744073709551616|data:image/png;base64,|@0123abcd|[[0,0]]|{}");
}

FUZZ_TARGET(.run = run, .sow = sow)
