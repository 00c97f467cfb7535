/* An address as a proxy forwards it, and a network as an operator names it. */
#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "server/address.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { BITS = 128, IPV4_BITS = 32 };

static bool reads_as(const char *text, const struct address *expected) {
    struct address address;
    return address_parse(text, strlen(text), &address) &&
           memcmp(&address, expected, sizeof address) == 0;
}

static void check_address(struct job *job, const struct address *address) {
    const struct address_text formatted = address_format(address);
    const char *text = formatted.text;
    const bool old = !strchr(text, ':');
    CHECK(text[strspn(text, "0123456789abcdef.:")] == '\0' && reads_as(text, address), "%s", text);
    CHECK(reads_as(text_format(job, old ? "%s:80" : "[%s]:80", text), address), "%s", text);

    struct address expected = *address;
    if (!old)
        memset(expected.bytes + sizeof expected / 2, 0, sizeof expected / 2);
    const struct address subscriber = address_subscriber(address);
    CHECK(memcmp(&subscriber, &expected, sizeof expected) == 0, "the subscriber of %s", text);
}

/* It holds its own address with any one bit flipped, just if that bit lies past its prefix. */
static void check_network(struct job *job, const char *text) {
    struct value names = VALUE_OF_ITEMS(job, VALUE_OF_TEXT(text));
    const struct network_list *list = address_read_networks(job, &names, place_of("networks"));
    const char *slash = strchr(text, '/');
    const size_t length = strcspn(text, "/");
    const size_t own_bits = memchr(text, ':', length) ? BITS : IPV4_BITS;
    const size_t prefix = slash ? BITS - own_bits + strtoull(slash + 1, NULL, 10) : BITS;
    struct address base;
    CHECK(address_parse(text, length, &base) && address_is_among(&base, list) && prefix <= BITS,
          "%s", text);
    for (size_t bit = 0; bit < BITS; bit++) {
        struct address other = base;
        other.bytes[bit / 8] ^= 0x80 >> bit % 8;
        CHECK(address_is_among(&other, list) == (bit >= prefix), "bit %zu of %s", bit, text);
    }
}

static void run(struct job *job, struct input input) {
    struct address address;
    if (address_parse(input.bytes, input.size, &address))
        check_address(job, &address);
    check_network(job, fuzz_text(job, input));
}

static void sow(struct job *job, struct corpus *corpus) {
    static const char *const seeds[] = {
        "127.0.0.1",       "192.0.2.7:443",    "[2001:db8::1]:80", "::ffff:192.0.2.1",
        "198.51.100.0/22", "2001:db8:a0::/43", "0.0.0.0/0",        "1:2:3:4:5:6:7:8/128"};
    (void)job;
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        corpus_add_text(corpus, "%s", seeds[i]);
    corpus_add_words(corpus, "::|::ffff:|.255|:ffff|/32|/33|/129|/18446744073709551617|[|]:|%lo");
}

FUZZ_TARGET(.run = run, .sow = sow)
