/* A hash table keyed by digests, which also keeps its nodes in order of use. Nodes are embedded in
 * their owners, as their first member. The caller does the locking. */
#pragma once

#include "generators/base/digest.h"

struct table_node {
    struct digest key;
    struct table_node *next_in_bucket;
    struct table_node *newer, *older;
};

/* All zero is an empty table, which must then stay where it is. */
struct table {
    struct table_node **buckets;
    struct table_node *only_bucket; /* until there is a need, and memory, for more */
    size_t bucket_mask;
    size_t count;
    struct table_node *newest, *oldest;
};

/* Frees the buckets, but no node. */
void table_destroy(struct table *table);

struct table_node *table_find(const struct table *table, const struct digest *key);

/* The key is not yet there. The node becomes the newest. */
void table_insert(struct table *table, struct table_node *node);
void table_remove(struct table *table, struct table_node *node);
void table_make_newest(struct table *table, struct table_node *node);
