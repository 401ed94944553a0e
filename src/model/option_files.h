/* Options that name a file, which only the command line and the referee may open. */
#ifndef TURNPOST_MODEL_OPTION_FILES_H
#define TURNPOST_MODEL_OPTION_FILES_H

#include "model/options.h"

/*
 * Among NAME=VALUE words, replaces a document's path with its text. A relative path starts in
 * `folder`, unless that is NULL. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *options_load_files(struct arena *arena,
						    const struct option_spec *table,
						    const char *folder, struct strings words);

#endif
