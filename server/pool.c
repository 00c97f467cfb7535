#include "server/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { STACK_SIZE = 4 << 20, BACKGROUND_NICENESS = 10 };

/* The blocks of one pool_spread. It is listed while some are unclaimed. */
struct batch {
    struct batch *next;
    void (*task)(void *, size_t);
    void *context;
    size_t count, claimed, finished;
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, batch_finished;
    struct pool_task *first, **end;
    struct batch *batches;
    struct pool_load load;
    size_t queue_limit;
    enum pool_priority priority;
    bool stopping;
    size_t worker_count;
    pthread_t workers[];
};

/* This and run_task are called with the lock held, and give it up while they work. */
static void run_block(struct pool *pool, struct batch *batch) {
    const size_t index = batch->claimed++;
    if (batch->claimed == batch->count) {
        struct batch **link = &pool->batches;
        while (*link != batch)
            link = &(*link)->next;
        *link = batch->next;
    }
    pthread_mutex_unlock(&pool->lock);
    batch->task(batch->context, index);
    pthread_mutex_lock(&pool->lock);
    if (++batch->finished == batch->count)
        pthread_cond_broadcast(&pool->batch_finished);
}

static void unlink_task(struct pool *pool, struct pool_task *task) {
    *task->link = task->next;
    *(task->next ? &task->next->link : &pool->end) = task->link;
    task->link = NULL;
    pool->load.queued--;
}

static void run_task(struct pool *pool) {
    const struct pool_task task = *pool->first;
    unlink_task(pool, pool->first);
    pool->load.running++;
    pthread_mutex_unlock(&pool->lock);
    task.run(task.context);
    pthread_mutex_lock(&pool->lock);
    pool->load.running--;
}

/* Elsewhere than on Linux, it would slow the whole process. */
static void lower_priority(void) {
#ifdef __linux__
    const int niceness = nice(BACKGROUND_NICENESS);
    (void)niceness; /* if it fails, the pools share the cores evenly */
#endif
}

static void *work(void *context) {
    struct pool *pool = context;
    if (pool->priority == POOL_BACKGROUND)
        lower_priority();
    pthread_mutex_lock(&pool->lock);
    while (pool->first || pool->batches || !pool->stopping) {
        if (pool->first)
            run_task(pool);
        else if (pool->batches)
            run_block(pool, pool->batches);
        else
            pthread_cond_wait(&pool->work_arrived, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_workers(struct pool *pool, size_t count) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (pool->worker_count < count &&
           pthread_create(&pool->workers[pool->worker_count], &attributes, work, pool) == 0)
        pool->worker_count++;
    pthread_attr_destroy(&attributes);
    return pool->worker_count == count;
}

struct pool *pool_create(size_t workers, size_t queue_limit, enum pool_priority priority) {
    struct pool *pool = calloc(1, sizeof *pool + workers * sizeof(pthread_t));
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->batch_finished, NULL);
    pool->end = &pool->first;
    pool->queue_limit = queue_limit;
    pool->priority = priority;
    if (start_workers(pool, workers))
        return pool;
    pool_destroy(pool);
    return NULL;
}

void pool_destroy(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->work_arrived);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->batch_finished);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

/* A task that an idle worker is about to take does not count as waiting. */
static bool has_room(const struct pool *pool, size_t count) {
    return pool->load.queued + pool->load.running + count <= pool->queue_limit + pool->worker_count;
}

bool pool_submit(struct pool *pool, struct pool_task *task, bool promised) {
    pthread_mutex_lock(&pool->lock);
    const bool accepted = promised || has_room(pool, 1);
    if (accepted) {
        task->next = NULL;
        task->link = pool->end;
        *pool->end = task;
        pool->end = &task->next;
        pool->load.queued++;
        pthread_cond_signal(&pool->work_arrived);
    }
    pthread_mutex_unlock(&pool->lock);
    return accepted;
}

bool pool_has_room(struct pool *pool, size_t count) {
    pthread_mutex_lock(&pool->lock);
    const bool room = has_room(pool, count);
    pthread_mutex_unlock(&pool->lock);
    return room;
}

bool pool_withdraw(struct pool *pool, struct pool_task *task) {
    pthread_mutex_lock(&pool->lock);
    const bool queued = task->link != NULL;
    if (queued)
        unlink_task(pool, task);
    pthread_mutex_unlock(&pool->lock);
    return queued;
}

void pool_spread(void *workers, size_t count, void (*task)(void *, size_t), void *context) {
    struct pool *pool = workers;
    if (count == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    struct batch batch = {pool->batches, task, context, .count = count};
    pool->batches = &batch;
    pthread_cond_broadcast(&pool->work_arrived);
    while (batch.claimed < count)
        run_block(pool, &batch);
    while (batch.finished < count)
        pthread_cond_wait(&pool->batch_finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

struct pool_load pool_load(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    const struct pool_load load = pool->load;
    pthread_mutex_unlock(&pool->lock);
    return load;
}
