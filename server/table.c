#include "server/table.h"

#include <stdlib.h>
#include <string.h>

static size_t bucket_index(const struct table *table, const struct digest *key) {
    size_t bits;
    memcpy(&bits, key->bytes, sizeof bits);
    return bits & table->bucket_mask;
}

static struct table_node **bucket_of(struct table *table, const struct digest *key) {
    return table->buckets ? &table->buckets[bucket_index(table, key)] : &table->only_bucket;
}

static void add_to_bucket(struct table *table, struct table_node *node) {
    struct table_node **bucket = bucket_of(table, &node->key);
    node->next_in_bucket = *bucket;
    *bucket = node;
}

/* Without the memory to grow, the table only gets slower. */
static void grow(struct table *table) {
    const size_t count = 4 * (table->bucket_mask + 1);
    struct table_node **buckets = calloc(count, sizeof(struct table_node *));
    if (!buckets)
        return;
    free(table->buckets);
    table->buckets = buckets;
    table->bucket_mask = count - 1;
    for (struct table_node *node = table->newest; node; node = node->older)
        add_to_bucket(table, node);
}

static void link_as_newest(struct table *table, struct table_node *node) {
    node->newer = NULL;
    node->older = table->newest;
    *(table->newest ? &table->newest->newer : &table->oldest) = node;
    table->newest = node;
}

static void unlink_from_order(struct table *table, const struct table_node *node) {
    *(node->newer ? &node->newer->older : &table->newest) = node->older;
    *(node->older ? &node->older->newer : &table->oldest) = node->newer;
}

void table_destroy(struct table *table) {
    free(table->buckets);
    *table = (struct table){0};
}

struct table_node *table_find(const struct table *table, const struct digest *key) {
    struct table_node *node =
        table->buckets ? table->buckets[bucket_index(table, key)] : table->only_bucket;
    while (node && !digest_equal(&node->key, key))
        node = node->next_in_bucket;
    return node;
}

void table_insert(struct table *table, struct table_node *node) {
    if (table->count++ > table->bucket_mask)
        grow(table);
    add_to_bucket(table, node);
    link_as_newest(table, node);
}

void table_remove(struct table *table, struct table_node *node) {
    struct table_node **link = bucket_of(table, &node->key);
    while (*link != node)
        link = &(*link)->next_in_bucket;
    *link = node->next_in_bucket;
    unlink_from_order(table, node);
    table->count--;
}

void table_make_newest(struct table *table, struct table_node *node) {
    unlink_from_order(table, node);
    link_as_newest(table, node);
}
