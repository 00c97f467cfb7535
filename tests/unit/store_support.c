#include "tests/unit/store.h"

#include <pthread.h>

static struct {
    struct job job;
    struct store *store;
} opened[4];

static void close_all(void) {
    for (size_t i = 0; i < COUNT_OF(opened); i++)
        if (opened[i].store)
            close_store(opened[i].store);
}

struct store *open_store(struct settings settings) {
    static const struct job_host host = {.memory_limit = SIZE_MAX, .work_limit = UINT64_MAX};
    size_t i = 0;
    while (opened[i].store)
        ck_assert_uint_lt(++i, COUNT_OF(opened));
    runner_at_end(close_all);
    job_create(&opened[i].job, &host);
    return opened[i].store = store_open(&opened[i].job, &settings);
}

struct store *open_folder(int megabytes) {
    return open_store((struct settings){
        .cache_dir = cache_folder(), .cache_dir_mb = megabytes, .cache_timeout_ms = PATIENT_MS});
}

struct store *open_redis(int port, int timeout_ms) {
    return open_store((struct settings){.cache_url = format("redis://127.0.0.1:%d", port),
                                        .cache_timeout_ms = timeout_ms});
}

void close_store(struct store *store) {
    for (size_t i = 0; i < COUNT_OF(opened); i++)
        if (opened[i].store == store) {
            job_destroy(&opened[i].job);
            opened[i].store = NULL;
        }
}

struct digest item_key(int item) {
    return digest_of(&item, sizeof item);
}

struct rendering item_rendering(int item, size_t size) {
    struct rendering rendering = {{malloc(size + sizeof(uint64_t)), size}, .clipped = item};
    REQUIRE(rendering.body.bytes);
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        const uint64_t word = (((uint64_t)item << 32) + i + 1) * 0x9e3779b97f4a7c15;
        memcpy(rendering.body.bytes + i, &word, sizeof word);
    }
    snprintf(rendering.file_name, sizeof rendering.file_name, "item-%d.png", item);
    return rendering;
}

void put_item(struct store *store, int item, size_t size) {
    const struct digest key = item_key(item);
    const struct rendering rendering = item_rendering(item, size);
    store_put(store, &key, &rendering);
    free(rendering.body.bytes);
}

void offer_item(struct store *store, int item, size_t size) {
    put_item(store, item, size);
    AWAIT(store_state(store).pending_writes == 0);
}

void keep_item(struct store *store, int item, size_t size) {
    const uint64_t before = store_state(store).writes;
    offer_item(store, item, size);
    EXPECT(store_state(store).writes == before + 1, "item %d was not written", item);
}

bool has_item(struct store *store, int item, size_t size) {
    const struct digest key = item_key(item);
    struct rendering found;
    if (!store_get(store, &key, &found))
        return false;
    const struct rendering put = item_rendering(item, size);
    EXPECT(found.body.size == size && memcmp(found.body.bytes, put.body.bytes, size) == 0 &&
               found.clipped == put.clipped && strcmp(found.file_name, put.file_name) == 0,
           "item %d", item);
    free(found.body.bytes);
    free(put.body.bytes);
    return true;
}

static char collected[1 << 14];
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;

static ssize_t collect(void *cookie, const char *bytes, size_t size) {
    (void)cookie;
    pthread_mutex_lock(&log_lock);
    const size_t length = strlen(collected);
    snprintf(collected + length, sizeof collected - length, "%.*s", (int)size, bytes);
    pthread_mutex_unlock(&log_lock);
    return (ssize_t)size;
}

/* The descriptor is left alone, for the sanitizers. */
void collect_log(void) {
    stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = collect});
    REQUIRE(stderr && setvbuf(stderr, NULL, _IONBF, 0) == 0);
}

const char *log_text(void) {
    pthread_mutex_lock(&log_lock);
    const char *text = format("%s", collected);
    pthread_mutex_unlock(&log_lock);
    return text;
}

int log_lines(void) {
    int count = 0;
    for (const char *letter = log_text(); *letter; letter++)
        count += *letter == '\n';
    return count;
}
