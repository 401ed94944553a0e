/* Whole files. Failures leave the cause in errno. */
#ifndef TURNPOST_BASE_FILE_H
#define TURNPOST_BASE_FILE_H

#include <sys/types.h>

#include "base/text.h"

/* Reads to the end, keeping the first `limit` bytes. `total`, unless NULL, counts them all. */
MUST_CHECK bool file_read_descriptor(int descriptor, size_t limit, struct buffer *kept,
				     size_t *total);
MUST_CHECK bool file_read(const char *path, struct buffer *contents);

/* Replaces the file in one step, and returns only once it is on the disk. */
MUST_CHECK bool file_write(const char *path, const void *bytes, size_t size, mode_t mode);

/* Removes the folder and all in it. A symbolic link is removed, not followed. */
bool file_remove_tree(const char *folder);

#endif
