/* Options that name a file, for the doors that may read one: the command line and the referee. */
#ifndef TURNPOST_BASE_OPTION_FILES_H
#define TURNPOST_BASE_OPTION_FILES_H

#include "base/options.h"

/*
 * Among NAME=VALUE words, replaces a document's path with its text. A relative path starts in
 * `folder`, unless that is NULL. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *options_load_files(struct arena *arena,
						    const struct option_spec *table,
						    const char *folder, struct strings words);

#endif
