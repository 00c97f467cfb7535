/* A coin for each cell says to which side it looks, and one for each strip or row which side goes
 * first, so that neither is favoured. */
#include "generators/nature/sand/motion.h"

/* Chances, as halvings. */
enum { SINKS = 1, LIQUID_DRIFTS = 1, SAND_DRIFTS = 3, GAS_LINGERS = 2 };
enum { BUSY_WORK = 60 };

/* Flips the bits of a word's cells that lie to one side of those given. */
KERNEL_INLINE void flip_beside(uint64_t *word, uint64_t *beyond, uint64_t bits, int side) {
    *word ^= word_beside(bits, 0, -side);
    *beyond ^= side ? word_beside(0, bits, -side) : 0;
}

/* Swaps each of the movers with the cell on that side in `row`, if it outranks that and the cell
 * beside itself, so that nothing slips through a diagonal wall. Returns those that stay. */
KERNEL_INLINE uint64_t move(struct strip *here, struct strip *row, int side, uint64_t movers) {
    const struct strip there = strip_beside(row, side);
    uint64_t going = movers & strip_outranks(*here, there);
    if (side && row != here)
        going &= strip_outranks(*here, strip_beside(here, side));
    if (row == here) /* no cell may be in two swaps */
        going &= ~word_beside(going, 0, side);
    if (!going)
        return movers;
    const struct strip change = {going & (here->ones ^ there.ones),
                                 going & (here->twos ^ there.twos),
                                 going & (here->fours ^ there.fours), going};
    here->ones ^= change.ones;
    here->twos ^= change.twos;
    here->fours ^= change.fours;
    flip_beside(&row->ones, &row[side].ones, change.ones, side);
    flip_beside(&row->twos, &row[side].twos, change.twos, side);
    flip_beside(&row->fours, &row[side].fours, change.fours, side);
    row->spent |= word_beside(going, 0, -side);
    row[side].spent |= side ? word_beside(0, going, -side) : 0;
    return movers & ~going;
}

/* A mover that another has displaced is spent, and so does not go on. */
KERNEL_INLINE uint64_t move_aside(struct box *box, struct strip *here, struct strip *row,
                                  uint64_t movers) {
    const uint64_t room =
        strip_outranks(*here, strip_beside(row, -1)) | strip_outranks(*here, strip_beside(row, 1));
    if (!(movers & room))
        return movers;
    const uint64_t west = movers & box_chance(box, 1), east = movers & ~west;
    if (box_chance(box, 1) & 1) {
        const uint64_t staying = move(here, row, -1, west);
        return staying | move(here, row, 1, east & ~here->spent);
    }
    const uint64_t staying = move(here, row, 1, east);
    return staying | move(here, row, -1, west & ~here->spent);
}

/* Some of what could drop tries a diagonal first, which lets a stream fray and widen. */
static void fall_strip(struct box *box, struct strip *here, uint64_t sand, uint64_t liquid) {
    struct strip *below = here + box->stride;
    uint64_t movers = sand | liquid;
    const uint64_t free = movers & strip_outranks(*here, *below);
    if (free) {
        const uint64_t afloat = free & ~strip_outranks(strip_of(RANK_OIL), *below);
        uint64_t drifting = free & liquid ? liquid & box_chance(box, LIQUID_DRIFTS) : 0;
        drifting |= free & sand ? sand & box_chance(box, SAND_DRIFTS) : 0;
        movers &= ~(afloat ? afloat & ~box_chance(box, SINKS) : 0);
        movers = (movers & drifting) | move(here, below, 0, movers & ~drifting);
    }
    movers = move_aside(box, here, below, movers);
    if (free)
        movers = move(here, below, 0, movers);
    if (movers & liquid)
        move_aside(box, here, here, movers & liquid);
}

/* From the floor up, so that a column falls as one. */
void motion_fall(struct job *job, struct box *box) {
    const uint64_t key = box_chance(box, 1);
    uint64_t busy = 0;
    for (size_t y = box->height; y-- > 0;) {
        const bool westward = key >> y % STRIP_CELLS & 1;
        for (size_t i = 0; i < box->stride; i++) {
            struct strip *here = &box->strips[box_index(box, y, i, westward)];
            const uint64_t sand = strip_is(*here, RANK_SAND) & ~here->spent;
            const uint64_t liquid =
                (strip_is(*here, RANK_WATER) | strip_is(*here, RANK_OIL)) & ~here->spent;
            if (sand | liquid) {
                fall_strip(box, here, sand, liquid);
                busy++;
            }
        }
    }
    job_spend(job, BUSY_WORK * busy);
}

static void rise_strip(struct box *box, struct strip *here, uint64_t gas) {
    struct strip *above = here - box->stride;
    const uint64_t lingering = gas & box_chance(box, GAS_LINGERS);
    const uint64_t straight = gas & ~lingering & box_chance(box, 1);
    const uint64_t staying = move(here, above, 0, straight) | (gas & ~lingering & ~straight);
    move_aside(box, here, here, lingering | move_aside(box, here, above, staying));
}

void motion_rise(struct job *job, struct box *box) {
    const uint64_t key = box_chance(box, 1);
    uint64_t busy = 0;
    for (size_t y = 0; y < box->height; y++) {
        const bool westward = key >> y % STRIP_CELLS & 1;
        for (size_t i = 0; i < box->stride; i++) {
            struct strip *here = &box->strips[box_index(box, y, i, westward)];
            const uint64_t gas =
                (strip_is(*here, RANK_SMOKE) | strip_is(*here, RANK_FIRE)) & ~here->spent;
            if (gas) {
                rise_strip(box, here, gas);
                busy++;
            }
        }
    }
    job_spend(job, BUSY_WORK * busy);
}
