/* A rendering as it is stored. Numbers are little-endian, and text is padded with zeros.
 *
 *     offset  size
 *          0    12  "worldseed", padded
 *         12     4  the version of this format: 1
 *         16    32  the release that made it
 *         48    32  its key
 *         80    64  file_name
 *        144     8  clipped
 *        152     8  the size of the body, n
 *        160     n  the body
 *      160+n     4  the CRC-32, as in gzip, of all that comes before
 *
 * The first 16 bytes keep their meaning in every version. The checksum finds accidents, and not
 * forgeries: whoever may write to the store chooses the bodies of replies, but not their headers.
 */
#pragma once

#include "api/render.h"

enum { ENTRY_OVERHEAD = 164, ENTRY_LARGEST = 8 << 20 };

/* Writes ENTRY_OVERHEAD bytes more than the body has. */
void entry_pack(const struct digest *key, const struct rendering *rendering, unsigned char *entry);

/* False unless it is whole, of this release and for this key. Either way it takes the entry, whose
 * memory becomes the body's or is freed. */
bool entry_unpack(const struct digest *key, struct blob entry, struct rendering *rendering);
