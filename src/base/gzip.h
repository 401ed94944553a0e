/* Files in the gzip format. */
#ifndef TURNPOST_BASE_GZIP_H
#define TURNPOST_BASE_GZIP_H

#include "base/text.h"

struct buffer gzip_pack(struct arena *arena, const char *bytes, size_t size);

/* Whether the file starts as a packed one does. */
bool gzip_is_packed(const struct buffer *file);

/* Adds to `unpacked`. Fails for a file that is damaged, or that holds more than `limit` bytes. */
MUST_CHECK bool gzip_unpack(const struct buffer *file, size_t limit, struct buffer *unpacked);

#endif
