/* Reads a folder that someone else has filled, and follows no link in it. */
#ifndef TURNPOST_FILES_FOLDER_H
#define TURNPOST_FILES_FOLDER_H

#include "files/attachment.h"
#include "i18n/message.h"

struct folder_reader {
	/* Optional. Which of the names at the top to read. */
	bool (*wants)(struct arena *arena, const char *name);
	/*
	 * Gets each file in order of name, with its path for a name. The file and `scratch` last
	 * for the call alone. Returns NULL, or why to stop.
	 */
	const struct message *(*take)(void *context, struct arena *scratch,
				      const struct attachment *file);
	void *context;
	int64_t most_files, most_bytes; /* the second for each file */
};

/* Returns NULL, or why it stopped: at a link, at anything but a plain file, or at a limit. */
MUST_CHECK const struct message *folder_read(struct arena *arena, const char *folder,
					     const struct folder_reader *reader);

#endif
