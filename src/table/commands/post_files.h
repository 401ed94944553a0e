/* The files that go with a post, and the command that fetches one again. */
#ifndef TURNPOST_TABLE_COMMANDS_POST_FILES_H
#define TURNPOST_TABLE_COMMANDS_POST_FILES_H

#include "files/file_ref.h"
#include "table/commands/context.h"

/*
 * Stores the request's files for the post's readers. Returns NULL, or why the post is refused. A
 * mail's text goes even if a file cannot, since it may hold orders, and the answer says so.
 */
MUST_CHECK const struct message *post_files_take(struct command_context *context, const char *text,
						 audience_t audience, struct file_refs *files);

#endif
