/* The format of an entry, checked against its description and with another library's CRC-32. */
#include "api/release.h"
#include "server/store/entry.h"
#include "tests/unit/store.h"

#include <zlib.h>

enum { BODY = 5, SIZE = 160 + BODY + 4 };

static void seal(unsigned char entry[SIZE]) {
    const uLong checksum = crc32(0, entry, SIZE - 4);
    for (int i = 0; i < 4; i++)
        entry[SIZE - 4 + i] = checksum >> 8 * i;
}

static void describe(unsigned char entry[SIZE]) {
    memset(entry, 0, SIZE);
    memcpy(entry, "worldseed", 10);
    entry[12] = 1;
    memcpy(entry + 16, WORLDSEED_RELEASE, sizeof WORLDSEED_RELEASE);
    const struct digest key = item_key(1);
    memcpy(entry + 48, &key, 32);
    memcpy(entry + 80, "a b.png", 8);
    entry[144] = 2, entry[145] = 1;
    entry[152] = BODY;
    memcpy(entry + 160, "body", BODY);
    seal(entry);
}

static bool is_taken(const unsigned char *entry, size_t size) {
    const struct blob copy = {memcpy(malloc(size + !size), entry, size), size};
    const struct digest key = item_key(1);
    struct rendering rendering;
    if (!entry_unpack(&key, copy, &rendering))
        return false;
    ck_assert_str_eq((const char *)rendering.body.bytes, "body");
    ck_assert_str_eq(rendering.file_name, "a b.png");
    ck_assert(rendering.body.size == BODY && rendering.clipped == 258);
    free(rendering.body.bytes);
    return true;
}

TEST(an_entry_is_laid_out_as_described) {
    unsigned char described[SIZE], packed[SIZE], body[] = "body";
    describe(described);
    const struct digest key = item_key(1);
    entry_pack(&key, &(struct rendering){{body, BODY}, 258, "a b.png\0left over"}, packed);
    ck_assert_mem_eq(packed, described, SIZE);
    ck_assert(is_taken(described, SIZE));
}

TEST(any_flipped_bit_and_any_other_length_is_refused) {
    unsigned char entry[SIZE + 8] = {0};
    describe(entry);
    for (int bit = 0; bit < 8 * SIZE; bit++) {
        entry[bit / 8] ^= 1 << bit % 8;
        EXPECT(!is_taken(entry, SIZE), "bit %d", bit);
        entry[bit / 8] ^= 1 << bit % 8;
    }
    for (size_t size = 0; size <= sizeof entry; size++)
        EXPECT(is_taken(entry, size) == (size == SIZE), "%zu bytes", size);
}

static const struct {
    int offset;
    const char *bytes;
} strangers[] = {
    {0, "otherprog"},
    {12, "\2"},
    {16, "9"},
    {16 + sizeof WORLDSEED_RELEASE - 1, "-rc1"},
    {79, "\1"},
    {80, "a\r\nSet-Cookie: b"},
    {80, "a\"; b"},
    {80, "a\\"},
    {80, "../a"},
    {80, "\xff"},
    {80, "a name that fills its field to the very end, with no terminator."},
    {152, "\4"},
    {152, "\xff\xff\xff\xff\xff\xff\xff\xff"},
};

TEST(a_right_checksum_does_not_excuse_a_stranger) {
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        unsigned char entry[SIZE];
        describe(entry);
        memcpy(entry + strangers[i].offset, strangers[i].bytes, strlen(strangers[i].bytes));
        seal(entry);
        EXPECT(!is_taken(entry, SIZE), "stranger %zu", i);
    }
}
