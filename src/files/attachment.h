/* A file in memory: one that came with a request, or one that has been read from the store. */
#ifndef TURNPOST_FILES_ATTACHMENT_H
#define TURNPOST_FILES_ATTACHMENT_H

#include "base/text.h"

/* In one mail or form. */
#define MOST_ATTACHMENTS 100

struct attachment {
	const char *name;
	const char *bytes; /* never NULL, and need not end in a NUL */
	size_t size;
	const char *charset; /* as its sender labelled it, or NULL */
};

NAMED_LIST(attachments, struct attachment);

/*
 * A name that is safe in a folder, a header and a line of text: with no path, no leading dot, none
 * of <>:"|?*, nothing invisible, and at most 150 bytes with its extension kept. Never empty.
 */
NEVER_NULL const char *file_name_clean(struct arena *arena, const char *name);

/* Adds the file under a clean name. A second "map.png" becomes "map (2).png". */
void attachments_add(struct arena *arena, struct attachments *files, struct attachment file);

/* As charset_decode gives it. NULL for what is no text: that has NULs, or is not in its charset. */
const char *attachment_text(struct arena *arena, const struct attachment *file);

/* SHA-256, in hex. */
const char *attachment_hash(struct arena *arena, const struct attachment *file);
/* The same only for the same names and contents. */
const char *attachments_digest(struct arena *arena, struct attachments files);

#endif
