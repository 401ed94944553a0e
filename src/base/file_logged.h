/* Whole files, for subcommands. Each of these logs any failure. */
#ifndef TURNPOST_BASE_FILE_LOGGED_H
#define TURNPOST_BASE_FILE_LOGGED_H

#include <sys/types.h>

#include "base/text.h"

#define PUBLIC_FILE 0644

MUST_CHECK bool load_file(const char *path, struct buffer *contents);
/* The same, but "-" names standard input. */
MUST_CHECK bool load_input(const char *path, struct buffer *contents);
/* The same, but a missing file is an empty one. */
MUST_CHECK bool load_if_there(const char *path, struct buffer *contents);

MUST_CHECK bool save_file(const char *path, const void *bytes, size_t size, mode_t mode);
/* For a text that only its owner may read. */
MUST_CHECK bool save_private(const char *path, const char *text);
/* With any folders above it that are missing. */
MUST_CHECK bool make_private_folder(const char *path);

#endif
