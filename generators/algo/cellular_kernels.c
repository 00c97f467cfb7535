/* Each bit of a word is a cell. Adders made of logic count the neighbours of 64 cells at once, a
 * word for each binary digit, and a tree of selections on those digits looks the rule up. */
#include "generators/algo/cellular_kernels.h"

enum { COUNTS = 9 };

struct sum {
    uint64_t low, high;
};

/* All ones or all zeros, for each count. */
struct fates {
    uint64_t of_dead[COUNTS], differs_if_alive[COUNTS];
};

KERNEL_INLINE uint64_t west_of(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

KERNEL_INLINE uint64_t east_of(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

KERNEL_INLINE struct sum add(uint64_t a, uint64_t b, uint64_t c) {
    return (struct sum){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

KERNEL_INLINE uint64_t pick(uint64_t digit, uint64_t if_clear, uint64_t if_set) {
    return if_clear ^ (digit & (if_clear ^ if_set));
}

KERNEL_INLINE struct fates fates_of(struct near_rule rule) {
    struct fates fates;
    for (int count = 0; count < COUNTS; count++) {
        fates.of_dead[count] = -(uint64_t)(rule.born >> count & 1);
        fates.differs_if_alive[count] = -(uint64_t)((rule.born ^ rule.survives) >> count & 1);
    }
    return fates;
}

KERNEL_INLINE uint64_t fate(const struct fates *fates, int count, uint64_t alive) {
    return fates->of_dead[count] ^ (alive & fates->differs_if_alive[count]);
}

/* Among the four counts from `first` on. */
KERNEL_INLINE uint64_t fate_among(const struct fates *fates, int first, uint64_t alive,
                                  uint64_t ones, uint64_t twos) {
    return pick(twos, pick(ones, fate(fates, first, alive), fate(fates, first + 1, alive)),
                pick(ones, fate(fates, first + 2, alive), fate(fates, first + 3, alive)));
}

KERNEL_INLINE uint64_t moore_word(const struct fates *fates, const uint64_t *word, size_t stride) {
    const uint64_t *up = word - stride, *down = word + stride;
    const struct sum north = add(west_of(up), *up, east_of(up));
    const struct sum beside = add(west_of(word), 0, east_of(word));
    const struct sum south = add(west_of(down), *down, east_of(down));
    const struct sum ones = add(north.low, beside.low, south.low);
    const struct sum pairs = add(north.high, beside.high, south.high);
    const struct sum twos = add(pairs.low, ones.high, 0);
    const struct sum fours = add(pairs.high, twos.high, 0);
    return pick(fours.high,
                pick(fours.low, fate_among(fates, 0, *word, ones.low, twos.low),
                     fate_among(fates, 4, *word, ones.low, twos.low)),
                fate(fates, 8, *word));
}

KERNEL_INLINE uint64_t von_neumann_word(const struct fates *fates, const uint64_t *word,
                                        size_t stride) {
    const struct sum three = add(west_of(word), east_of(word), *(word - stride));
    const struct sum ones = add(three.low, word[stride], 0);
    const struct sum twos = add(three.high, ones.high, 0);
    return pick(twos.high, fate_among(fates, 0, *word, ones.low, twos.low), fate(fates, 4, *word));
}

KERNEL_INLINE void moore_loop(uint64_t *next, const uint64_t *cells, size_t stride, size_t count,
                              const struct fates *fates) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        next[i] = moore_word(fates, cells + i, stride);
}

static void moore(uint64_t *next, const uint64_t *cells, size_t stride, size_t count,
                  struct near_rule rule) {
    /* With constant fates, the compiler folds most of the tree away. */
    static const struct fates life = {{[3] = UINT64_MAX}, {[2] = UINT64_MAX}};
    const struct fates fates = fates_of(rule);
    if (rule.born == 1U << 3 && rule.survives == (1U << 2 | 1U << 3))
        moore_loop(next, cells, stride, count, &life);
    else
        moore_loop(next, cells, stride, count, &fates);
}

static void von_neumann(uint64_t *next, const uint64_t *cells, size_t stride, size_t count,
                        struct near_rule rule) {
    const struct fates fates = fates_of(rule);
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        next[i] = von_neumann_word(&fates, cells + i, stride);
}

static bool flood(uint64_t *next, const uint64_t *cells, const uint64_t *open, size_t stride,
                  size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint64_t *word = cells + i;
        next[i] =
            *word | (open[i] & (west_of(word) | east_of(word) | *(word - stride) | word[stride]));
    }
    return __builtin_memcmp(next, cells, count * sizeof *next) != 0;
}

const struct cellular_kernels KERNEL_TABLE(cellular_kernels) = {moore, von_neumann, flood};
