/* Life beside a plain loop, and caves beside the yardstick, in this process. */
#include "tests/bench/bench.h"

#include "generators/nature/automaton/automaton.h"
#include "generators/nature/caves/caves.h"
#include "tests/bench/life_kernels.h"
#include "tests/support/library.h"
#include "tests/support/require.h"

#include <string.h>

enum { SIDE = 512, GENERATIONS = 100, ROUNDS = 21, WINDOWS = 16 };

struct trial {
    struct order order;
    const char *yardstick;
    const uint8_t *first, *last; /* generations */
    enum kernel_level peer_level;
};

static double time_order(const struct order *order) {
    const struct job_host host = plain_host();
    const double start = bench_seconds();
    struct job job;
    job_create(&job, &host);
    scene_generate(&job, order);
    job_destroy(&job);
    return bench_seconds() - start;
}

/* Ours includes the random start, and the unpacking to bytes. */
static double our_life(void *context) {
    return time_order(&((struct trial *)context)->order);
}

static double plain_life(void *context) {
    static uint8_t grids[2][(SIDE + 2) * (SIDE + 2)];
    const struct trial *trial = context;
    const size_t width = trial->order.window.width, height = trial->order.window.height;
    for (size_t y = 0; y < height; y++)
        memcpy(&grids[0][(y + 1) * (width + 2) + 1], trial->first + y * width, width);
    const double start = bench_seconds();
    for (size_t generation = 0; generation < GENERATIONS; generation++)
        life_kernels(trial->peer_level)
            ->step(grids[1 - generation % 2], grids[generation % 2], width, height);
    const double seconds = bench_seconds() - start;
    for (size_t y = 0; y < height; y++)
        REQUIRE(memcmp(&grids[GENERATIONS % 2][(y + 1) * (width + 2) + 1], trial->last + y * width,
                       width) == 0);
    return seconds;
}

static struct order life_order(int generations) {
    const char *arguments = format("width=%d&height=%d&iterations=%d", SIDE, SIDE, generations);
    return order_of(&automaton_generator, parameters_of(&automaton_generator, arguments), 1,
                    (struct window){0});
}

static double our_caves(void *context) {
    struct order *order = &((struct trial *)context)->order;
    double seconds = 0;
    for (int i = 0; i < WINDOWS; i++, order->window.x += (int64_t)order->window.width)
        seconds += time_order(order);
    return seconds / WINDOWS;
}

static double one_yardstick(void *context) {
    return bench_yardstick(((struct trial *)context)->yardstick);
}

void bench_automata(const char *yardstick) {
    bench_use_cores(FIRST_CORE);
    const struct job_host host = plain_host();
    struct trial life = {life_order(GENERATIONS),
                         .first = generate_with(&host, life_order(0)).layers[0].samples.data};
    life.last = generate_with(&host, life.order).layers[0].samples.data;
    bench_run((struct contest){"automaton, Life 512 x 512 x 100", "a byte a cell", 20, ROUNDS,
                               our_life, plain_life, &life});
    life.peer_level = kernel_level_best();
    bench_run((struct contest){"automaton, Life 512 x 512 x 100", "that, vectorised", 2, ROUNDS,
                               our_life, plain_life, &life});
    struct trial caves = {order_of(&caves_generator, parameters_of(&caves_generator, ""), 1,
                                   (struct window){0, 0, 256, 256, 1}),
                          .yardstick = yardstick};
    bench_run((struct contest){"caves, 256 x 256", "yardstick", 20, ROUNDS, our_caves,
                               one_yardstick, &caves});
}
