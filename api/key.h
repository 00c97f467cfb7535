/* The canonical key: a digest of all that decides a reply's bytes, and of nothing else. It names
 * the cache entry, and its first half is the ETag. */
#pragma once

#include "api/request.h"

struct digest key_of(const struct request *request);
