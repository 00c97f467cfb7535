#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/base/sort.h"
#include "generators/base/text.h"
#include "tests/runner/runner.h"

static const char *hex_of(struct digest digest) {
    char *text = remember(malloc(DIGEST_HEX_LENGTH + 1));
    digest_hex(&digest, DIGEST_HEX_LENGTH, text);
    return text;
}

TEST(sha256_gives_the_published_digests) {
    ck_assert_str_eq(hex_of(digest_of("", 0)),
                     "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    ck_assert_str_eq(hex_of(digest_of("abc", 3)),
                     "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    ck_assert_str_eq(
        hex_of(digest_of("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 56)),
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    struct digester digester;
    digester_start(&digester);
    for (int i = 0; i < 100000; i++)
        digester_add(&digester, "aaaaaaaaaa", 10);
    ck_assert_str_eq(hex_of(digester_finish(&digester)),
                     "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

/* From printf '\xef\xcd\xab\x89\x67\x45\x23\x01shore' | sha256sum */
TEST(a_key_is_the_start_of_the_sha256_of_its_seed_and_purpose) {
    ck_assert_uint_eq(hash_purpose(UINT64_C(0x0123456789abcdef), "shore"),
                      UINT64_C(0x119ecf894d1127ee));
}

TEST(every_bit_of_a_seed_changes_about_half_of_a_key) {
    for (int bit = 0; bit < 64; bit++) {
        int changed = 0;
        for (uint64_t seed = 0; seed < 200; seed++)
            changed += __builtin_popcountll(hash_purpose(seed, "x") ^
                                            hash_purpose(seed ^ UINT64_C(1) << bit, "x"));
        EXPECT(abs(changed - 6400) < 400, "bit %d changed %d", bit, changed);
    }
}

TEST(division_rounds_down_on_both_sides_of_zero) {
    for (int64_t value = -20; value <= 20; value++) {
        ck_assert_int_eq(integer_floor_divide(value, 7), (int64_t)floor(value / 7.0));
        ck_assert_int_eq(integer_floor_modulo(value, 7), value - 7 * (int64_t)floor(value / 7.0));
    }
}

static double between(uint64_t index, uint64_t key, double low, double high) {
    return low + (high - low) * hash_fraction(hash_index(key, index));
}

TEST(maths_is_as_accurate_as_its_header_says) {
    for (uint64_t i = 0; i < 200000; i++) {
        const double angle = between(i, 1, -1, 1) * (i % 2 ? 7 : 1e6);
        EXPECT(fabs(maths_sin(angle) - sin(angle)) < 1e-15, "%a", angle);
        EXPECT(fabs(maths_cos(angle) - cos(angle)) < 1e-15, "%a", angle);
        const double y = between(i, 2, -5, 5), x = between(i, 3, -5, 5);
        EXPECT(fabs(maths_atan2(y, x) - atan2(y, x)) < 1e-15, "%a %a", y, x);
        const double exponent = between(i, 4, -1, 1) * (i % 2 ? 1 : 700), power = exp(exponent);
        EXPECT(fabs(maths_exp(exponent) / power - 1) < 1e-15, "%a", exponent);
        EXPECT(fabs(maths_log(power) / log(power) - 1) < 1e-15, "%a", power);
        const double base = between(i, 5, 0.01, 50), raise = i % 2 ? 4 * x : floor(4 * x);
        const double bound = 1e-15 * (1 + fabs(raise) + fabs(raise * log(base)));
        EXPECT(fabs(maths_pow(base, raise) / pow(base, raise) - 1) < bound, "%a %a", base, raise);
    }
}

TEST(maths_has_its_edge_cases) {
    ck_assert(maths_atan2(0, 0) == 0 && maths_atan2(0, -1) == MATHS_PI);
    ck_assert(maths_exp(0) == 1 && maths_exp(-800) == 0 && isinf(maths_exp(800)));
    ck_assert(maths_log(1) == 0 && fabs(maths_log(5e-324) - log(5e-324)) < 1e-12);
    ck_assert(maths_pow(3, 4) == 81 && maths_pow(-2, 3) == -8 && maths_pow(2, -2) == 0.25);
    ck_assert(maths_pow(0, 0.5) == 0 && maths_pow(-1, 2001) == -1);
}

struct pair {
    int key, place;
};

static bool key_before(const void *a, const void *b) {
    return ((const struct pair *)a)->key < ((const struct pair *)b)->key;
}

TEST(sorting_keeps_equal_items_in_order) {
    struct pair pairs[70];
    for (int count = 0; count <= 70; count++) {
        int sum = 0;
        for (int i = 0; i < count; i++)
            pairs[i] = (struct pair){(int)(hash_index(count, i) % 5), i};
        sort_stable(lasting_job(), pairs, count, sizeof *pairs, key_before);
        for (int i = 0; i < count; i++) {
            sum += pairs[i].place;
            EXPECT(i == 0 || pairs[i - 1].key * 100 + pairs[i - 1].place <
                                 pairs[i].key * 100 + pairs[i].place,
                   "%d of %d", i, count);
        }
        ck_assert_int_eq(sum, count * (count - 1) / 2);
    }
}

TEST(only_well_formed_utf8_is_valid) {
    const char *good = "a\xc3\xa9\xe4\xb8\x96\xf0\x9f\x8c\x8d";
    ck_assert_uint_eq(text_valid_length(good), strlen(good));
    const char *const bad[] = {"\x80", "\xc0\xaf", "\xe4\xb8", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_uint_eq(text_valid_length(format("ab%s", bad[i])), 2);
    ck_assert_str_eq(text_make_valid(lasting_job(), "a\xff\xc3\xa9\xe4\xb8"), "a?\xc3\xa9??");
}

TEST(a_swap_of_letters_is_one_edit) {
    ck_assert_uint_eq(text_distance("widht", "width"), 1);
    ck_assert_uint_eq(text_distance("Kitten", "sitting"), 3);
    ck_assert_uint_eq(text_distance("", "seed"), 4);
}

TEST(numbers_are_written_short_and_read_back_exactly) {
    char text[TEXT_NUMBER_SIZE];
    ck_assert_str_eq(text_from_number(0.1, text), "0.1");
    ck_assert_str_eq(text_from_number(0.1 + 0.2, text), "0.30000000000000004");
}
