/* The numbers here are drawings, in the units of a stage. */
#include "generators/nature/sand/layouts.h"

#include "generators/base/maths.h"
#include "generators/nature/sand/stage.h"

#define WALL 4.0

const char *const layout_names[] = {[LAYOUT_CASCADE] = "cascade",
                                    [LAYOUT_HOURGLASS] = "hourglass",
                                    [LAYOUT_VESSELS] = "vessels",
                                    [LAYOUT_WILDFIRE] = "wildfire",
                                    NULL};

/* The sides of a taper, just outside it. */
static void add_sides(const struct stage *stage, struct taper taper, enum material material) {
    for (int side = -1; side <= 1; side += 2)
        stage_beam(stage, (struct spot){taper.x + side * (taper.top_reach + WALL / 2), taper.top},
                   (struct spot){taper.x + side * (taper.bottom_reach + WALL / 2), taper.bottom},
                   WALL, material);
}

static void add_hopper(const struct stage *stage, double x, double mouth, enum material content) {
    const struct taper bin = {x, 10, 34, 38, 38}, funnel = {x, 34, 72, 38, mouth};
    stage_taper(stage, bin, content);
    stage_taper(stage, funnel, content);
    add_sides(stage, bin, STONE);
    add_sides(stage, funnel, STONE);
}

static void add_bowl(const struct stage *stage, struct taper bowl, enum material material) {
    add_sides(stage, bowl, material);
    stage_beam(stage, (struct spot){bowl.x - bowl.bottom_reach - WALL / 2, bowl.bottom},
               (struct spot){bowl.x + bowl.bottom_reach + WALL / 2, bowl.bottom}, WALL, material);
}

// NOLINTNEXTLINE(misc-no-recursion): `forks` counts down
static void add_bough(struct stage *stage, struct spot from, double angle, double length,
                      double thickness, int forks) {
    const struct spot to = {from.x + length * maths_sin(angle), from.y - length * maths_cos(angle)};
    stage_beam(stage, from, to, thickness, WOOD);
    for (int side = -1; forks > 0 && side <= 1; side += 2) {
        const double turn = stage_draw(stage, 0.2, 0.65);
        const double shrinking = stage_draw(stage, 0.62, 0.82);
        add_bough(stage, to, 0.85 * angle + side * turn, shrinking * length, 0.72 * thickness,
                  forks - 1);
    }
}

static void add_tree(struct stage *stage, struct spot foot, double trunk, bool burning) {
    if (burning)
        stage_beam(stage, (struct spot){foot.x - trunk / 2, foot.y - 3.2 * trunk},
                   (struct spot){foot.x + trunk / 2, foot.y - 3.2 * trunk}, trunk, FIRE);
    add_bough(stage, foot, stage_draw(stage, -0.12, 0.12), trunk, trunk / 3.2, 5);
}

static struct hills draw_hills(struct stage *stage, double level, double swell) {
    struct hills hills = {level, swell, {stage_draw(stage, 0, 2 * MATHS_PI)}};
    hills.phases[1] = stage_draw(stage, 0, 2 * MATHS_PI);
    return hills;
}

/* Three hoppers pour over bowls and ledges into a pond, and a tree burns on the bank. */
static void draw_cascade(struct stage *stage) {
    const double side = stage_draw(stage, 0, 1) < 0.5 ? -1 : 1, middle = STAGE_WIDTH / 2.0;
    const double sand = middle - side * stage_draw(stage, 136, 152);
    const double water = middle - side * stage_draw(stage, 40, 52);
    const double oil = middle + side * stage_draw(stage, 42, 52);
    add_hopper(stage, sand, 2.5, SAND);
    add_hopper(stage, water, 2.8, WATER);
    add_hopper(stage, oil, 2.5, OIL);

    const double ledge = stage_draw(stage, 120, 150), bowl = stage_draw(stage, 105, 135);
    stage_beam(stage, (struct spot){sand - side * 22, ledge},
               (struct spot){sand + side * 12, ledge}, WALL, WOOD);
    add_bowl(stage, (struct taper){water, bowl, bowl + 13, 22, 11}, STONE);
    const double chute = stage_draw(stage, 100, 125);
    stage_beam(stage, (struct spot){oil + side * 14, chute},
               (struct spot){oil - side * 34, chute + 22}, WALL, STONE);

    const struct hills bed = draw_hills(stage, 280, 6);
    const struct spot bank = {middle + side * stage_draw(stage, 140, 150), 238};
    add_tree(stage, bank, stage_draw(stage, 30, 34), true);
    stage_hills(stage, &bed, STONE);
    stage_beam(stage, (struct spot){bank.x, bank.y + 66},
               (struct spot){bank.x + side * 80, bank.y + 62}, 136, STONE);
    stage_flood(stage, 252, WATER);
}

static void draw_hourglass(struct stage *stage) {
    const double x = STAGE_WIDTH / 2.0, reach = stage_draw(stage, 78, 88), neck = 3;
    const struct taper parts[] = {{x, 20, 62, reach, reach},
                                  {x, 62, 150, reach, neck},
                                  {x, 150, 238, neck, reach},
                                  {x, 238, 280, reach, reach}};
    stage_taper(stage, parts[1], SAND);
    stage_taper(stage, (struct taper){x, stage_draw(stage, 44, 60), 62, reach, reach}, SAND);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_sides(stage, parts[i], STONE);
    for (int side = -1; side <= 1; side += 2) {
        const double post = x + side * (reach + 16), end = 150 + side * 134;
        stage_beam(stage, (struct spot){post, 16}, (struct spot){post, 284}, 6, WOOD);
        stage_beam(stage, (struct spot){x - reach - 24, end}, (struct spot){x + reach + 24, end},
                   12, WOOD);
    }
    stage_taper(stage, (struct taper){x, 290, STAGE_HEIGHT, x, x}, STONE);
}

/* Shafts of many shapes that a pipe joins at the bottom. Only the first starts full. */
static void draw_vessels(struct stage *stage) {
    const double middle = STAGE_WIDTH / 2.0, top = 40, pipe = 268;
    stage_taper(stage, (struct taper){middle, top, STAGE_HEIGHT, middle, middle}, STONE);
    for (int i = 0; i < 4; i++) {
        const double x = 168 + 64 * i, waist = stage_draw(stage, 120, 200);
        const double mouth = stage_draw(stage, 8, 26), belly = stage_draw(stage, 6, 26);
        stage_taper(stage, (struct taper){x, top, waist, mouth, belly}, AIR);
        stage_taper(stage, (struct taper){x, waist, pipe, belly, 5}, AIR);
    }
    stage_beam(stage, (struct spot){70, pipe}, (struct spot){360, pipe}, 16, WATER);
    stage_taper(stage, (struct taper){70, top, 200, 54, 54}, WATER);
    stage_taper(stage, (struct taper){70, 200, pipe, 54, 8}, WATER);
    stage_taper(stage, (struct taper){70, top, top + 16, 54, 54}, OIL);
}

static void draw_wildfire(struct stage *stage) {
    enum { TREES = 7 };
    struct hills hills = draw_hills(stage, 258, 12);
    for (int i = 0; i < TREES; i++) {
        const double x = (i + stage_draw(stage, 0.3, 0.7)) * STAGE_WIDTH / TREES;
        add_tree(stage, (struct spot){x, stage_hills_at(&hills, x) + 2}, stage_draw(stage, 26, 42),
                 i == 2);
    }
    stage_hills(stage, &hills, SAND);
    hills.level += 14;
    stage_hills(stage, &hills, STONE);
}

void layout_draw(struct job *job, enum layout layout, uint64_t key, const struct layer *cells) {
    static void (*const drawings[])(struct stage *) = {[LAYOUT_CASCADE] = draw_cascade,
                                                       [LAYOUT_HOURGLASS] = draw_hourglass,
                                                       [LAYOUT_VESSELS] = draw_vessels,
                                                       [LAYOUT_WILDFIRE] = draw_wildfire};
    struct stage stage = {job, cells, key, 0};
    stage_taper(&stage, (struct taper){0, 0, STAGE_HEIGHT, STAGE_WIDTH, STAGE_WIDTH}, AIR);
    drawings[layout](&stage);
}
