/* Fire that touches wood or oil is an ember: it stays, lights that fuel in time, and throws flames
 * into the air around it. Any other fire rises and soon dies, to air or to smoke, and water puts
 * out both kinds. Embers use up their fuel, so every fire ends. */
#include "generators/nature/sand/fire.h"

/* Chances, as halvings. */
enum {
    WOOD_CATCHES = 6,
    OIL_CATCHES = 4,
    FLAME_LEAPS = 1,
    FLAME_CREEPS = 3,
    FLAME_DIES = 3,
    SMOKES = 2
};
enum { STRIP_WORK = 3, BUSY_WORK = 40 };

/* The cells that have a neighbour of that rank, in four directions. */
KERNEL_INLINE uint64_t touching(const struct strip *here, size_t stride, enum rank rank) {
    return strip_is(strip_beside(here, -1), rank) | strip_is(strip_beside(here, 1), rank) |
           strip_is(*(here - stride), rank) | strip_is(here[stride], rank);
}

static void burn_strip(struct box *box, struct strip *here, uint64_t embers, uint64_t heated,
                       uint64_t over_embers) {
    const uint64_t fire = strip_is(*here, RANK_FIRE), wood = heated & strip_is(*here, RANK_WOOD);
    const uint64_t oil = heated & strip_is(*here, RANK_OIL);
    const uint64_t gas = heated & (strip_is(*here, RANK_AIR) | strip_is(*here, RANK_SMOKE));
    uint64_t lit = wood ? wood & box_chance(box, WOOD_CATCHES) : 0;
    lit |= oil ? oil & box_chance(box, OIL_CATCHES) : 0;
    lit |= gas ? gas & box_chance(box, FLAME_CREEPS) : 0;
    lit |= gas & over_embers ? gas & over_embers & box_chance(box, FLAME_LEAPS) : 0;
    if (fire) {
        const uint64_t dying = (fire & ~embers & box_chance(box, FLAME_DIES)) |
                               (fire & touching(here, box->stride, RANK_WATER));
        strip_put(here, dying, RANK_AIR);
        strip_put(here, dying ? dying & box_chance(box, SMOKES) : 0, RANK_SMOKE);
    }
    strip_put(here, lit, RANK_FIRE);
    here->spent |= lit | embers;
}

void fire_burn(struct job *job, struct box *box) {
    const struct job_mark mark = job_mark(job);
    const size_t stride = box->stride, count = stride * box->height;
    /* Found beforehand, so that the order of the strips does not matter. */
    uint64_t *embers =
        (uint64_t *)job_allocate_zeroed(job, count + 2 * stride, sizeof *embers) + stride;
    for (size_t i = 0; i < count; i++) {
        const struct strip *here = &box->strips[i];
        const uint64_t fire = strip_is(*here, RANK_FIRE);
        if (fire)
            embers[i] =
                fire & (touching(here, stride, RANK_WOOD) | touching(here, stride, RANK_OIL));
    }
    uint64_t busy = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *ember = &embers[i];
        const uint64_t heated = word_beside(*ember, ember[-1], -1) |
                                word_beside(*ember, ember[1], 1) | *(ember - stride) |
                                ember[stride];
        if (heated | strip_is(box->strips[i], RANK_FIRE)) {
            burn_strip(box, &box->strips[i], *ember, heated, ember[stride]);
            busy++;
        }
    }
    job_spend(job, STRIP_WORK * count + BUSY_WORK * busy);
    job_rewind(job, mark);
}
