#include "server/cli/warnings.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void warn_of_weak_keys(const struct settings *settings, const struct keys *keys) {
    if (keys && keys_weak_line(keys))
        fprintf(stderr, "worldseed: %s:%zu: a key of fewer than %d characters can be guessed\n",
                settings->api_keys, keys_weak_line(keys), KEYS_SAFE_LENGTH);
}

void warn_of_weak_seeds(const struct catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++)
        for (const struct preset *preset = catalog->entries[i].presets; preset;
             preset = preset->next)
            if (preset->weak_secret && catalog_is_newest(catalog, &catalog->entries[i]))
                fprintf(stderr,
                        "worldseed: the secret preset %s/%s has a seed short enough to be found by "
                        "trying; `openssl rand -hex 16` makes a good one\n",
                        preset->generator->name, preset->name);
}

void warn_of_unknown_variables(struct job *job) {
    for (char **variable = environ; *variable; variable++) {
        if (!text_after(*variable, "WORLDSEED_"))
            continue;
        struct suggestion suggestion = {.wrong =
                                            text_copy(job, *variable, strcspn(*variable, "="))};
        for (size_t i = 0; i < settings_of_serve.count; i++)
            suggestion_add(job, &suggestion, settings_variable(job, &settings_of_serve.rows[i]));
        if (!text_equal(suggestion.wrong, suggestion.nearest))
            fprintf(stderr, "worldseed: the variable %s means nothing; the nearest is %s\n",
                    suggestion.wrong, suggestion.nearest);
    }
}
