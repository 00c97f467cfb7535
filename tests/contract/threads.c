#include "tests/contract/contract.h"

#include "server/memo_cache.h"
#include "server/pool.h"

CONTRACT_ALWAYS(threads_and_the_memo_store_change_neither_the_data_nor_the_cost) {
    const struct generator *generator = contract_generator(_i);
    struct job_host threaded = bare_host();
    threaded.pool = pool_create(3, 0, POOL_FOREGROUND);
    threaded.spread = pool_spread;
    const struct order order =
        contract_order(generator, 0, (struct window){-400, -300, 700, 650, 1});
    /* The store is first empty, and then full. */
    const struct job_host bare = bare_host(), others[] = {threaded, plain_host(), plain_host()};
    const struct measure alone = contract_measure(&bare, order);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const struct measure other = contract_measure(&others[i], order);
        EXPECT(digest_equal(&alone.data, &other.data) && alone.work == other.work, "host %zu", i);
    }
    ck_assert_uint_le(generator->least_work(order.parameters, &order.window), alone.work);
    pool_destroy(threaded.pool);
}
