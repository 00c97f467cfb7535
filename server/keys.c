#include "server/keys.h"

#include "generators/base/text.h"
#include "server/files.h"

#include <string.h>
#include <unistd.h>

enum { WORDS = DIGEST_SIZE / sizeof(uint64_t), LONGEST_KEY = 512 };

struct key {
    uint64_t words[WORDS];
    size_t line;
};

struct keys {
    struct key *items;
    size_t count;
    size_t weak_line;
};

static struct key key_of(const char *text, size_t line) {
    const struct digest digest = digest_of(text, strlen(text));
    struct key key = {.line = line};
    memcpy(key.words, &digest, sizeof key.words);
    return key;
}

static void add_key(struct job *job, struct keys *keys, const char *text, size_t line,
                    const char *path) {
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~' && !strchr("\"',", text[length]))
        length++;
    if (text[length] != '\0' || length > LONGEST_KEY)
        job_fail(job, FAILURE_INVALID, NULL,
                 "%s:%zu: a key must be at most %d characters of ASCII, with no spaces, quotes or "
                 "commas",
                 path, line, LONGEST_KEY);
    if (length < KEYS_SAFE_LENGTH && !keys->weak_line)
        keys->weak_line = line;
    keys->items = job_grow(job, keys->items, keys->count, sizeof *keys->items);
    keys->items[keys->count++] = key_of(text, line);
}

struct keys *keys_read(struct job *job, const char *path) {
    if (access(path, F_OK) != 0) /* it is not quoted, since it may be a key */
        job_fail(job, FAILURE_INVALID, NULL, "--api-keys must name a file of keys, and finds none");
    const struct blob content = file_read(job, path);
    if (memchr(content.bytes, '\0', content.size))
        job_fail(job, FAILURE_INVALID, NULL, "%s seems to be UTF-16; save it as UTF-8", path);
    struct keys *keys = JOB_NEW(job, struct keys);
    const char *rest = text_skip_mark((const char *)content.bytes);
    for (size_t line = 1; *rest; line++) {
        const size_t length = strcspn(rest, "\r\n");
        const char *text = text_trim(job, rest, length);
        if (*text && *text != '#')
            add_key(job, keys, text, line, path);
        rest += length;
        rest += *rest == '\r';
        rest += *rest == '\n';
    }
    if (keys->count == 0)
        job_fail(job, FAILURE_INVALID, NULL, "%s holds no key, so nobody could get in", path);
    return keys;
}

size_t keys_weak_line(const struct keys *keys) {
    return keys->weak_line;
}

/* Every key is compared whole, with no branch on the outcome. And it is digests that are compared,
 * so even a compiler that added one would tell nothing of a key's text. */
size_t keys_find(const struct keys *keys, const char *key) {
    const struct key given = key_of(key, 0);
    size_t line = 0;
    for (const struct key *known = keys->items; known < keys->items + keys->count; known++) {
        uint64_t difference = 0;
        for (size_t i = 0; i < WORDS; i++)
            difference |= known->words[i] ^ given.words[i];
        const size_t differs = 0 - (size_t)(difference != 0);
        line = (line & differs) | (known->line & ~differs);
    }
    return line;
}
