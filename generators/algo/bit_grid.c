#include "generators/algo/bit_grid.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <string.h>

enum { SPARE_BITS = 2, SHARE_BITS = 32, SCATTER_WORK = 16 };

struct bit_grid bit_grid_create(struct job *job, size_t width, size_t height) {
    const size_t stride = size_divide_up(width + SPARE_BITS, BIT_GRID_WORD);
    /* One more word at each end, for the diagonal neighbours of the first and the last. */
    uint64_t *words = job_allocate_zeroed(job, stride * (height + 2) + 2, sizeof *words);
    return (struct bit_grid){width, height, stride, words + stride + 1};
}

/* Compares 64 random fractions with the share at once, from their highest bit down. Each bit
 * decides half of those that are left, so a word takes about eight hashes. */
static uint64_t scatter_word(uint64_t key, uint64_t share) {
    if (share >> SHARE_BITS)
        return UINT64_MAX;
    uint64_t below = 0, undecided = UINT64_MAX;
    for (uint32_t rest = (uint32_t)share; rest && undecided; rest <<= 1) {
        const uint64_t digits = hash_mix(key += UINT64_C(0x9e3779b97f4a7c15));
        const uint64_t digit_of_share = -(uint64_t)(rest >> (SHARE_BITS - 1));
        below |= undecided & ~digits & digit_of_share;
        undecided &= ~(digits ^ digit_of_share);
    }
    return below;
}

void bit_grid_scatter(struct job *job, const struct bit_grid *grid, uint64_t key, double share,
                      int64_t x, int64_t y) {
    const uint64_t fixed_share = (uint64_t)(share * (double)(UINT64_C(1) << SHARE_BITS));
    for (int64_t j = 0; j < (int64_t)grid->height; j++) {
        job_spend(job, SCATTER_WORK * grid->stride);
        const uint64_t row_key = hash_index(key, (uint64_t)(y + j));
        uint64_t *row = bit_grid_row(grid, j);
        for (size_t i = 0; i < grid->stride; i++)
            row[i] =
                scatter_word(hash_index(row_key, (uint64_t)(x / BIT_GRID_WORD) + i), fixed_share);
    }
}

void bit_grid_set_run(const struct bit_grid *grid, size_t x, size_t y, size_t count) {
    uint64_t *word = bit_grid_row(grid, (int64_t)y) + x / BIT_GRID_WORD;
    for (size_t shift = x % BIT_GRID_WORD; count > 0; shift = 0) {
        const size_t length = size_minimum(count, BIT_GRID_WORD - shift);
        *word++ |= UINT64_MAX >> (BIT_GRID_WORD - length) << shift;
        count -= length;
    }
}

void bit_grid_add(struct job *job, const struct bit_grid *grid, const struct bit_grid *more) {
    const size_t count = bit_grid_word_count(grid);
    job_spend(job, count);
    for (size_t i = 0; i < count; i++)
        grid->words[i] |= more->words[i];
}

void bit_grid_remove(struct job *job, const struct bit_grid *grid, const struct bit_grid *less) {
    const size_t count = bit_grid_word_count(grid);
    job_spend(job, count);
    for (size_t i = 0; i < count; i++)
        grid->words[i] &= ~less->words[i];
}

void bit_grid_keep(struct job *job, const struct bit_grid *grid, const struct bit_grid *kept) {
    const size_t count = bit_grid_word_count(grid);
    job_spend(job, count);
    for (size_t i = 0; i < count; i++)
        grid->words[i] &= kept->words[i];
}

void bit_grid_invert(struct job *job, const struct bit_grid *grid) {
    const size_t count = bit_grid_word_count(grid);
    job_spend(job, count);
    for (size_t i = 0; i < count; i++)
        grid->words[i] = ~grid->words[i];
}

size_t bit_grid_count(struct job *job, const struct bit_grid *grid) {
    const size_t whole = grid->width / BIT_GRID_WORD;
    const uint64_t last = (UINT64_C(1) << grid->width % BIT_GRID_WORD) - 1;
    size_t count = 0;
    job_spend(job, 2 * bit_grid_word_count(grid));
    for (int64_t y = 0; y < (int64_t)grid->height; y++) {
        const uint64_t *row = bit_grid_row(grid, y);
        for (size_t i = 0; i <= whole; i++)
            count += (size_t)__builtin_popcountll(i < whole ? row[i] : row[i] & last);
    }
    return count;
}

#define BYTES_OF(n)                                                                                \
    { (n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 }
#define FOUR_FROM(n) BYTES_OF(n), BYTES_OF((n) + 1), BYTES_OF((n) + 2), BYTES_OF((n) + 3)

void bit_grid_unpack(const struct bit_grid *grid, size_t x, size_t y, uint8_t *cells,
                     size_t count) {
    static const uint8_t nibbles[16][4] = {FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12)};
    const uint64_t *row = bit_grid_row(grid, (int64_t)y);
    const size_t end = x + count;
    for (; x < end && x % 4 != 0; x++)
        *cells++ = bit_grid_at(grid, x, y);
    for (; x + 4 <= end; x += 4, cells += 4)
        memcpy(cells, nibbles[row[x / BIT_GRID_WORD] >> x % BIT_GRID_WORD & 15], 4);
    for (; x < end; x++)
        *cells++ = bit_grid_at(grid, x, y);
}
