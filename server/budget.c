#include "server/budget.h"

#include "generators/base/integers.h"
#include "server/clock.h"

/* An allowance grows by this much more than it needs, so that few loans take the lock. */
enum { GROWTH = 1 << 20 };

struct budget_turn {
    struct budget_turn *next;
};

static size_t free_bytes(const struct budget *budget) {
    return budget->limit - size_minimum(budget->used, budget->limit);
}

bool budget_take(struct budget *budget, size_t size) {
    pthread_mutex_lock(&budget->lock);
    const bool fits = size <= free_bytes(budget);
    budget->used += fits ? size : 0;
    pthread_mutex_unlock(&budget->lock);
    return fits;
}

static bool lend_from_budget(struct job_lender *lender, size_t size) {
    return budget_take((struct budget *)lender, size);
}

static void return_to_budget(struct job_lender *lender, size_t size) {
    budget_subtract((struct budget *)lender, size);
}

static void destroy(void *context) {
    struct budget *budget = context;
    pthread_cond_destroy(&budget->changed);
    pthread_mutex_destroy(&budget->lock);
}

struct budget *budget_create(struct job *job, size_t limit) {
    struct budget *budget = JOB_NEW(job, struct budget);
    *budget = (struct budget){.lender = {lend_from_budget, return_to_budget}, .limit = limit};
    pthread_mutex_init(&budget->lock, NULL);
    clock_create_condition(&budget->changed);
    job_defer(job, destroy, budget);
    return budget;
}

void budget_add(struct budget *budget, size_t size) {
    pthread_mutex_lock(&budget->lock);
    budget->used += size;
    pthread_mutex_unlock(&budget->lock);
}

void budget_subtract(struct budget *budget, size_t size) {
    pthread_mutex_lock(&budget->lock);
    budget->used -= size;
    if (budget->line)
        pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}

size_t budget_used(struct budget *budget) {
    pthread_mutex_lock(&budget->lock);
    const size_t used = budget->used;
    pthread_mutex_unlock(&budget->lock);
    return used;
}

size_t budget_line_length(struct budget *budget) {
    size_t length = 0;
    pthread_mutex_lock(&budget->lock);
    for (const struct budget_turn *turn = budget->line; turn; turn = turn->next)
        length++;
    pthread_mutex_unlock(&budget->lock);
    return length;
}

/* The link that points at `turn`, which for NULL is the end of the line. */
static struct budget_turn **place_in_line(struct budget *budget, const struct budget_turn *turn) {
    struct budget_turn **link = &budget->line;
    while (*link != turn)
        link = &(*link)->next;
    return link;
}

/* In order of arrival, or a stream of small jobs would keep a large one waiting for good. */
static bool take_in_turn(struct budget *budget, size_t size, const atomic_bool *cancelled) {
    const uint64_t patience = 20 * CLOCK_MILLISECOND; /* between looks at the flag */
    struct budget_turn turn = {0};
    bool taken = false;
    pthread_mutex_lock(&budget->lock);
    *place_in_line(budget, NULL) = &turn;
    while (!taken && !atomic_load(cancelled)) {
        taken = budget->line == &turn && size <= free_bytes(budget);
        if (!taken)
            clock_wait_until(&budget->changed, &budget->lock, clock_now() + patience);
    }
    budget->used += taken ? size : 0;
    *place_in_line(budget, &turn) = turn.next;
    if (budget->line)
        pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
    return taken;
}

static bool grow(struct allowance *allowance, size_t needed) {
    struct budget *budget = allowance->budget;
    pthread_mutex_lock(&budget->lock);
    const size_t missing = needed - size_minimum(needed, allowance->held);
    const bool fits = missing <= free_bytes(budget);
    if (fits) {
        const size_t growth = size_minimum(missing + GROWTH, free_bytes(budget));
        budget->used += growth;
        allowance->held += growth;
    } else {
        allowance->refused = size_maximum(allowance->refused, needed);
    }
    pthread_mutex_unlock(&budget->lock);
    return fits;
}

static void return_to_allowance(struct job_lender *lender, size_t size) {
    atomic_fetch_sub(&((struct allowance *)lender)->lent, size);
}

static bool lend_from_allowance(struct job_lender *lender, size_t size) {
    struct allowance *allowance = (struct allowance *)lender;
    const size_t needed = atomic_fetch_add(&allowance->lent, size) + size;
    if (needed <= atomic_load(&allowance->held) || grow(allowance, needed))
        return true;
    return_to_allowance(lender, size);
    return false;
}

void allowance_open(struct allowance *allowance, struct budget *budget, size_t size,
                    const atomic_bool *cancelled) {
    size = size_minimum(size, budget->limit);
    const bool opened = size > 0 && take_in_turn(budget, size, cancelled);
    *allowance = (struct allowance){.lender = {lend_from_allowance, return_to_allowance},
                                    .budget = budget,
                                    .held = opened ? size : 0};
}

void allowance_close(struct allowance *allowance) {
    budget_subtract(allowance->budget, atomic_exchange(&allowance->held, 0));
}
