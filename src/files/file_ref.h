/* A stored file, as letters and events name it. */
#ifndef TURNPOST_FILES_FILE_REF_H
#define TURNPOST_FILES_FILE_REF_H

#include "i18n/message.h"

struct file_ref {
	const char *id; /* random, and so safe to show to the file's readers */
	const char *name;
	int64_t size;
};

NAMED_LIST(file_refs, struct file_ref);

/* "12 KB". */
const struct message *file_size_message(struct arena *arena, int64_t size);

/* Where the web server has it, under its root. */
const char *file_path(struct arena *arena, const char *game_name, const char *id);

/* The stored form. Each is worded as its size and name. */
struct messages file_refs_to_messages(struct arena *arena, struct file_refs files);
struct file_refs file_refs_from_messages(struct arena *arena, struct messages messages);

/* A message with these is worded with a line for each, and the mail that has it attaches them. */
const struct message *message_with_files(struct arena *arena, const struct message *message,
					 struct file_refs files);
/* The message may be NULL. */
struct file_refs message_files(struct arena *arena, const struct message *message);

#endif
