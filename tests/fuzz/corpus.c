#include "tests/fuzz/corpus.h"

#include "api/find.h"
#include "generators/base/text.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_WORD = 64 }; /* that libFuzzer takes */

struct corpus {
    struct job *job;
    const char *folder;
    FILE *dictionary;
    size_t count;
};

static void close_file(void *file) {
    CHECK(fclose(file) == 0, "cannot write the corpus");
}

static FILE *create_file(const char *path) {
    FILE *file = fopen(path, "wb");
    CHECK(file, "cannot create %s", path);
    return file;
}

struct corpus *corpus_create(struct job *job, const char *folder) {
    struct corpus *corpus = JOB_NEW(job, struct corpus);
    *corpus = (struct corpus){job, folder,
                              .dictionary = create_file(text_format(job, "%s/dictionary", folder))};
    job_defer(job, close_file, corpus->dictionary);
    return corpus;
}

void corpus_add(struct corpus *corpus, const void *bytes, size_t size) {
    FILE *file =
        create_file(text_format(corpus->job, "%s/seeds/%04zu", corpus->folder, corpus->count++));
    fwrite(bytes, 1, size, file);
    close_file(file);
}

void corpus_add_text(struct corpus *corpus, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    CHECK(vasprintf(&text, format, arguments) >= 0, "out of memory");
    va_end(arguments);
    corpus_add(corpus, text, strlen(text));
    free(text);
}

static void add_word(struct corpus *corpus, const char *word, size_t length) {
    if (length == 0 || length > LONGEST_WORD)
        return;
    fputc('"', corpus->dictionary);
    for (size_t i = 0; i < length; i++)
        fprintf(corpus->dictionary, "\\x%02x", (unsigned char)word[i]);
    fputs("\"\n", corpus->dictionary);
}

void corpus_add_words(struct corpus *corpus, const char *words) {
    for (size_t length; *words; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        add_word(corpus, words, length);
    }
}

static void add_table(struct corpus *corpus, const struct parameter_table *table,
                      const char *pattern) {
    struct job *job = corpus->job;
    for (const struct parameter *row = table->rows; row < table->rows + table->count; row++) {
        corpus_add_words(corpus, text_format(job, pattern, row->name));
        corpus_add_words(corpus, row->name);
        corpus_add_words(corpus, text_format(job, "%.15g|%.15g", row->minimum, row->maximum));
        for (const char *const *choice = row->choices; choice && *choice; choice++)
            corpus_add_words(corpus, *choice);
        if (row->members || (row->item && row->item->members))
            add_table(corpus, row->members ? row->members : row->item->members, "\"%s\":");
    }
}

struct value corpus_legend_names(struct job *job, const struct catalog_entry *entry) {
    struct value names = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < entry->generator->layer_count; i++) {
        const struct legend legend =
            generator_describe_layer(job, entry->generator, entry->defaults, i).legend;
        for (size_t k = 0; k < legend.count; k++)
            value_add(job, &names, NULL, VALUE_OF_TEXT(legend.entries[k].name));
    }
    return names;
}

static void add_names(struct corpus *corpus, struct value names) {
    for (size_t i = 0; i < names.count; i++)
        corpus_add_words(corpus, names.items[i].text);
}

void corpus_add_tables(struct corpus *corpus, const char *pattern) {
    const struct catalog *catalog = fuzz_catalog();
    add_table(corpus, &options_table, pattern);
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        corpus_add_words(corpus, formats[format].name);
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_entry *entry = &catalog->entries[i];
        const struct generator *generator = entry->generator;
        corpus_add_words(corpus, generator->name);
        add_table(corpus, &generator->parameters, pattern);
        for (size_t k = 0; k < generator->layer_count; k++)
            corpus_add_words(corpus, generator->layers[k].name);
        for (const struct preset *preset = entry->presets; preset; preset = preset->next)
            corpus_add_words(corpus, preset->name);
        add_names(corpus, corpus_legend_names(corpus->job, entry));
        add_names(corpus, find_kind_names(corpus->job, generator, entry->defaults));
    }
}
