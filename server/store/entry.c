#include "server/store/entry.h"

#include "api/release.h"

#include <assert.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

/* All that is known of an entry before it is read. */
struct label {
    char magic[12];
    uint32_t format;
    char release[32];
    struct digest key;
};

struct head {
    struct label label;
    char file_name[64];
    uint64_t clipped, body_size;
};

static_assert(sizeof(struct head) + sizeof(uint32_t) == ENTRY_OVERHEAD, "the head has no padding");
static_assert(sizeof((struct head *)0)->file_name == sizeof((struct rendering *)0)->file_name,
              "a longer name needs a new format");

static struct label label_of(const struct digest *key) {
    return (struct label){"worldseed", FORMAT_VERSION, WORLDSEED_RELEASE, *key};
}

void entry_pack(const struct digest *key, const struct rendering *rendering, unsigned char *entry) {
    const struct blob body = rendering->body;
    struct head head = {label_of(key), .clipped = rendering->clipped, .body_size = body.size};
    memcpy(head.file_name, rendering->file_name,
           strnlen(rendering->file_name, sizeof head.file_name - 1));
    memcpy(entry, &head, sizeof head);
    if (body.size > 0)
        memcpy(entry + sizeof head, body.bytes, body.size);
    const uint32_t checksum = libdeflate_crc32(0, entry, sizeof head + body.size);
    memcpy(entry + sizeof head + body.size, &checksum, sizeof checksum);
}

/* The name goes between quotes in a header, and then onto a client's disk. */
static bool is_plain_name(const char *name, size_t room) {
    for (const char *letter = name; letter < name + room; letter++)
        if (*letter < ' ' || *letter > '~' || strchr("\"\\/", *letter))
            return *letter == '\0';
    return false;
}

static bool read_head(const struct digest *key, struct blob entry, struct head *head) {
    if (entry.size < ENTRY_OVERHEAD)
        return false;
    uint32_t checksum;
    const size_t checked = entry.size - sizeof checksum;
    const struct label label = label_of(key);
    memcpy(head, entry.bytes, sizeof *head);
    memcpy(&checksum, entry.bytes + checked, sizeof checksum);
    return memcmp(&head->label, &label, sizeof label) == 0 &&
           head->body_size == entry.size - ENTRY_OVERHEAD &&
           is_plain_name(head->file_name, sizeof head->file_name) &&
           checksum == libdeflate_crc32(0, entry.bytes, checked);
}

bool entry_unpack(const struct digest *key, struct blob entry, struct rendering *rendering) {
    struct head head;
    if (!read_head(key, entry, &head)) {
        free(entry.bytes);
        return false;
    }
    memmove(entry.bytes, entry.bytes + sizeof head, head.body_size);
    *rendering = (struct rendering){{entry.bytes, head.body_size}, .clipped = head.clipped};
    memcpy(rendering->file_name, head.file_name, sizeof head.file_name);
    return true;
}
