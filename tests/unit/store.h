/* Stores in the test's own process. An item is a number, which decides its key and its bytes. */
#pragma once

#include "server/store/store.h"
#include "tests/support/backends.h"

enum { TILE = 90000, PATIENT_MS = 60000 };

/* Those that are still open when the test ends are closed then. */
struct store *open_store(struct settings settings);
struct store *open_folder(int megabytes);
struct store *open_redis(int port, int timeout_ms);
void close_store(struct store *store);

struct digest item_key(int item);
struct rendering item_rendering(int item, size_t size);

void put_item(struct store *store, int item, size_t size);

/* These also wait until the write is done, or dropped. The second expects the former. */
void offer_item(struct store *store, int item, size_t size);
void keep_item(struct store *store, int item, size_t size);

/* A hit must be just what was put. */
bool has_item(struct store *store, int item, size_t size);

/* From now on, what is printed to stderr is collected. */
void collect_log(void);
const char *log_text(void);
int log_lines(void);

#define AWAIT_LOG(part) AWAIT(strstr(log_text(), part))
