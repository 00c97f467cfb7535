/* CBOR (RFC 8949), with samples as little-endian typed arrays (RFC 8746). */
#pragma once

#include "api/encode/buffer.h"
#include "generators/model/value.h"

void cbor_write(struct buffer *out, const struct value *value);

/* Writes what, in place of its first byte, gives an encoded map of under 24 members one more. */
void cbor_write_new_head(struct buffer *out, const struct member *member, struct blob map);
