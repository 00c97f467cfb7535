#include "api/channels.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <string.h>

enum { USUAL_MOST_NAMES = 256 }; /* in one channel, unless the legend has more */

static size_t find_entry(struct job *job, const struct layer *tilemap, const char *name) {
    const struct legend_entry *entry = legend_find_name(&tilemap->legend, name);
    if (entry)
        return (size_t)(entry - tilemap->legend.entries);
    if (*name && !name[strspn(name, "0123456789")])
        bind_fail(job, place_of("entries"), "takes names, such as \"%s\", and not ids",
                  tilemap->legend.entries[0].name);
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < tilemap->legend.count; i++)
        suggestion_add(job, &suggestion, tilemap->legend.entries[i].name);
    job_fail(job, FAILURE_INVALID, "entries", "%s",
             suggestion_message(job, &suggestion, tilemap->name));
}

/* A user's own name may hold a bar, so the whole text is tried first. Each name is sought in the
 * whole legend, so there may not be as many as a body has room for. */
static void mark_entries(struct job *job, const struct layer *tilemap, const char *names,
                         size_t channel, uint8_t *channels) {
    const char *separators = legend_find_name(&tilemap->legend, names) ? "" : "|";
    const size_t most = size_maximum(tilemap->legend.count, USUAL_MOST_NAMES);
    size_t count = 0;
    do {
        if (++count > most)
            bind_fail(job, place_of("entries"), "joins more than %zu names in one channel", most);
        const size_t length = strcspn(names, separators);
        const char *name = *separators ? text_trim(job, names, length) : names;
        channels[find_entry(job, tilemap, name)] |= (uint8_t)BIT(channel);
        names += length;
    } while (*names++);
}

struct mask channels_find(struct job *job, const struct layer *tilemap, const struct value *names) {
    uint8_t *channels = job_allocate_zeroed(job, tilemap->legend.count, 1);
    const size_t count =
        names ? names->count : size_minimum(tilemap->legend.count, MASK_MOST_CHANNELS);
    for (size_t i = 0; i < count; i++)
        if (names)
            mark_entries(job, tilemap, names->items[i].text, i, channels);
        else
            channels[i] = (uint8_t)BIT(i);
    return (struct mask){count, channels};
}

struct value channels_spell(struct job *job, const struct legend *legend, struct mask mask) {
    struct value names = VALUE_EMPTY_ARRAY;
    for (size_t channel = 0; channel < mask.channel_count; channel++) {
        struct buffer *joined = buffer_create(job);
        size_t count = 0;
        for (size_t i = 0; i < legend->count; i++)
            if (mask.channels[i] & BIT(channel))
                buffer_append_format(joined, "%s%s", count++ ? "|" : "", legend->entries[i].name);
        /* A user's own name may read as these names joined. A space more sets the two apart. */
        while (count > 1 && legend_find_name(legend, buffer_text(joined)))
            buffer_append_text(joined, " ");
        value_add(job, &names, NULL, VALUE_OF_TEXT(buffer_text(joined)));
    }
    return names;
}
