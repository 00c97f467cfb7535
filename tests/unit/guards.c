/* The small parts behind the server's guards. */
#include "server/clock.h"
#include "server/http/target.h"
#include "server/limiter.h"
#include "server/machine.h"
#include "tests/runner/runner.h"

TEST(a_caller_gets_its_burst_and_then_its_rate) {
    struct limiter *limiter = limiter_create(lasting_job(), 4, 3);
    const uint64_t start = 1000 * CLOCK_SECOND;
    for (int i = 0; i < 3; i++)
        ck_assert_uint_eq(limiter_admit(limiter, 1, start), 0);
    ck_assert_uint_eq(limiter_admit(limiter, 1, start), CLOCK_SECOND / 4);
    ck_assert_uint_eq(limiter_admit(limiter, 2, start), 0);

    int admitted = 0;
    for (uint64_t step = 1; step <= 10000; step++)
        admitted += limiter_admit(limiter, 1, start + step * CLOCK_MILLISECOND) == 0;
    ck_assert_int_eq(admitted, 40);
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(limiter_admit(limiter, 1, 2 * start) == 0, i < 3);
}

TEST(a_crowd_of_newcomers_does_not_make_the_limiter_forget_a_greedy_caller) {
    struct limiter *limiter = limiter_create(lasting_job(), 1, 5);
    while (limiter_admit(limiter, 1, CLOCK_SECOND) == 0)
        continue;
    for (uint64_t caller = 2; caller < 500000; caller++)
        EXPECT(limiter_admit(limiter, caller, CLOCK_SECOND) == 0, "a newcomer was refused");
    ck_assert_uint_gt(limiter_admit(limiter, 1, CLOCK_SECOND), 0);
}

static const char *const targets[][3] = {
    {"/a?key=k", "/a", "k"},
    {"/a?key=k&b=1", "/a?b=1", "k"},
    {"/a?b=1&&%4Be%79=k=%&", "/a?b=1&&", "k=%"},
    {"http://host?key=", "", ""},
    {"/key=k?keys=k&monkey=k&a=key=k&key&k%6", "/key=k?keys=k&monkey=k&a=key=k&key&k%6", NULL},
    {"/a?", "/a?", NULL},
};

TEST(a_key_is_taken_out_of_a_target_and_nothing_else_is) {
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        char *copy = remember(malloc(strlen(targets[i][0]) + 1));
        const struct target_key key = target_copy_without_key(targets[i][0], copy);
        ck_assert_str_eq(copy, targets[i][1]);
        ck_assert_pstr_eq(key.text, targets[i][2]);
    }
}

TEST(a_containers_quota_is_rounded_up_to_cores) {
    ck_assert_uint_eq(machine_cores_of_quota("200000 100000\n"), 2);
    ck_assert_uint_eq(machine_cores_of_quota("25000 100000\n"), 1);
    ck_assert_uint_eq(machine_cores_of_quota("max 100000\n"), SIZE_MAX);
    ck_assert_uint_eq(machine_cores_of_quota(""), SIZE_MAX);
}
