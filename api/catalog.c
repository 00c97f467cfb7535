#include "api/catalog.h"

#include "api/preset_file.h"
#include "api/secret.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <inttypes.h>
#include <string.h>

enum { SHORTEST_DIGEST = 8, LONGEST_PRESET_NAME = 64 };

static const struct preset *preset_named(const struct catalog_entry *entry, const char *name) {
    const struct preset *preset = entry->presets;
    while (preset && !text_equal_ignoring_case(preset->name, name))
        preset = preset->next;
    return preset;
}

static struct preset *bind_preset(struct job *job, const struct catalog_entry *entry,
                                  const char *name, const struct value *values) {
    const struct generator *generator = entry->generator;
    void *parameters = job_copy(job, entry->defaults, generator->parameters.size);
    const uint64_t given = bind_object(job, &generator->parameters, values, parameters, NULL);
    bind_check_applies(job, &generator->parameters, parameters, given);
    if (generator->check)
        generator->check(job, parameters);
    struct preset *preset = JOB_NEW(job, struct preset);
    *preset = (struct preset){
        .next = entry->presets, .name = name, .generator = generator, .parameters = parameters};
    return preset;
}

static struct catalog_entry create_entry(struct job *job, const struct generator *generator) {
    void *defaults = job_allocate(job, 1, generator->parameters.size);
    bind_defaults(job, &generator->parameters, defaults);
    struct catalog_entry entry = {.generator = generator, .defaults = defaults};
    for (size_t i = generator->preset_count; i-- > 0;)
        entry.presets =
            bind_preset(job, &entry, generator->presets[i].name, generator->presets[i].parameters);
    return entry;
}

struct catalog *catalog_create(struct job *job, const struct generator *const *generators,
                               uint64_t cell_limit, uint64_t work_limit) {
    struct catalog *catalog = JOB_NEW(job, struct catalog);
    catalog->cell_limit = cell_limit;
    catalog->work_limit = work_limit;
    while (generators[catalog->count])
        catalog->count++;
    catalog->entries = JOB_ARRAY(job, struct catalog_entry, catalog->count);
    for (size_t i = 0; i < catalog->count; i++)
        catalog->entries[i] = create_entry(job, generators[i]);
    bind_defaults(job, &options_table, &catalog->default_options);
    return catalog;
}

static void check_preset_name(struct job *job, const char *name) {
    const size_t length = strlen(name);
    if (length == 0 || length > LONGEST_PRESET_NAME || strchr(name, '@') ||
        text_valid_length(name) != length)
        job_fail(job, FAILURE_INVALID, NULL, "its name must be 1 to %d bytes of UTF-8 with no @",
                 LONGEST_PRESET_NAME);
}

/* The descriptor shows the seed of a preset that is not secret, unless it is 0. */
static void check_seed_is_not_shared(struct job *job, const struct catalog *catalog,
                                     const struct preset_content *content) {
    for (size_t i = 0; content->seed != 0 && i < catalog->count; i++)
        for (const struct preset *other = catalog->entries[i].presets; other; other = other->next)
            if (other->seed == content->seed && secret_guards(other->generator) != content->secret)
                bind_fail(job, place_of("seed"),
                          "is also that of %s/%s, and only one of the two keeps it secret",
                          other->generator->name, other->name);
}

void catalog_add_preset(struct job *job, struct catalog *catalog, const char *generator,
                        const char *name, const char *text, size_t size) {
    check_preset_name(job, name);
    const struct preset_content content = preset_file_read(job, text, size);
    check_seed_is_not_shared(job, catalog, &content);

    for (size_t i = 0; i < catalog->count; i++) {
        struct catalog_entry *entry = &catalog->entries[i];
        if (!text_equal(entry->generator->name, generator))
            continue;
        /* A URL that names a built-in preset may sit in caches for a year. */
        if (preset_named(entry, name))
            job_fail(job, FAILURE_INVALID, NULL, "%s already has a preset \"%s\"; rename the file",
                     generator, name);
        struct preset *preset = bind_preset(job, entry, name, &content.parameters);
        preset->seed = content.seed;
        preset->weak_secret = content.secret && content.short_seed;
        preset->from_file = true;
        preset->file_digest = content.digest;
        if (content.secret)
            preset->generator = secret_generator(
                job, entry->generator,
                (struct secret_terms){name, content.layers.value, content.finds.value});
        entry->presets = preset;
    }

    struct digester digester;
    digester_start(&digester);
    digester_add(&digester, &catalog->presets_digest, DIGEST_SIZE);
    digester_add_text(&digester, generator);
    digester_add_text(&digester, name);
    digester_add(&digester, &content.digest, DIGEST_SIZE);
    catalog->presets_digest = digester_finish(&digester);
}

bool catalog_is_newest(const struct catalog *catalog, const struct catalog_entry *entry) {
    return entry + 1 == catalog->entries + catalog->count ||
           !text_equal(entry[1].generator->name, entry->generator->name);
}

static _Noreturn void refuse_generator(struct job *job, const struct catalog *catalog,
                                       const char *name, int64_t version) {
    struct suggestion suggestion = {.wrong = name};
    const char *versions = "";
    for (size_t i = 0; i < catalog->count; i++) {
        const struct generator *generator = catalog->entries[i].generator;
        if (text_equal(generator->name, name))
            versions = text_list_add(job, versions, text_format(job, "%d", generator->version));
        if (catalog_is_newest(catalog, &catalog->entries[i]))
            suggestion_add(job, &suggestion, generator->name);
    }
    if (*versions)
        job_fail(job, FAILURE_INVALID, "version", "%s has no version %" PRId64 " here (all: %s)",
                 name, version, versions);
    job_fail(job, FAILURE_NOT_FOUND, NULL, "%s", suggestion_message(job, &suggestion, "generator"));
}

const struct catalog_entry *catalog_find(struct job *job, const struct catalog *catalog,
                                         const char *name, int64_t version) {
    for (size_t i = catalog->count; i-- > 0;) {
        const struct generator *generator = catalog->entries[i].generator;
        if (text_equal(generator->name, name) && (version == 0 || version == generator->version))
            return &catalog->entries[i];
    }
    refuse_generator(job, catalog, name, version);
}

static void check_pin(struct job *job, const struct preset *preset, const char *pin) {
    if (!preset->from_file)
        bind_fail(job, place_of("preset"), "\"%s\" is built in and has no digest: version pins it",
                  preset->name);
    char digest[DIGEST_HEX_LENGTH + 1];
    digest_hex(&preset->file_digest, size_minimum(strlen(pin), DIGEST_HEX_LENGTH), digest);
    if (strlen(pin) < SHORTEST_DIGEST || !text_equal_ignoring_case(pin, digest))
        bind_fail(job, place_of("preset"),
                  "is pinned to \"%s\", but this server has %s (a digest is %d or more digits of "
                  "%s)",
                  pin, catalog_pinned_name(job, preset), SHORTEST_DIGEST,
                  secret_guards(preset->generator) ? "that" : "the file's SHA-256");
}

const struct preset *catalog_find_preset(struct job *job, const struct catalog_entry *entry,
                                         const char *name_and_digest) {
    const size_t length = strcspn(name_and_digest, "@");
    const char *name = text_trim(job, name_and_digest, length);
    const struct preset *found = preset_named(entry, name);
    if (!found) {
        struct suggestion suggestion = {.wrong = name};
        for (const struct preset *preset = entry->presets; preset; preset = preset->next)
            suggestion_add(job, &suggestion, preset->name);
        job_fail(job, FAILURE_INVALID, "preset", "%s",
                 suggestion_message(job, &suggestion, "preset"));
    }
    if (name_and_digest[length] == '@')
        check_pin(job, found, name_and_digest + length + 1);
    return found;
}

const char *catalog_pinned_name(struct job *job, const struct preset *preset) {
    if (!preset->from_file)
        return preset->name;
    char digest[PRESET_DIGEST_LENGTH + 1];
    digest_hex(&preset->file_digest, PRESET_DIGEST_LENGTH, digest);
    return text_format(job, "%s@%s", preset->name, digest);
}
