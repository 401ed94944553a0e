/* Zip files, in memory. The names of their files are paths, with slashes. */
#ifndef TURNPOST_FILES_ZIP_H
#define TURNPOST_FILES_ZIP_H

#include "files/attachment.h"
#include "i18n/message.h"

/* What a zip may unpack to. */
struct zip_limits {
	int64_t files, file_bytes, total_bytes;
};

/* Whether the file starts as a zip does. So do many documents, such as .docx. */
bool zip_is_packed(const struct attachment *file);

/*
 * Returns NULL, or why it refuses the whole zip: a path that leads outside, a link, a path that
 * comes twice, a password, damage or a limit. Each part of a path is as file_name_clean leaves it.
 * Folders are left out, and so is what systems add: __MACOSX, .DS_Store, Thumbs.db. A name that is
 * not UTF-8 is read in the code page that Windows has for the language in use.
 */
MUST_CHECK const struct message *zip_read(struct arena *arena, const struct attachment *zip,
					  struct zip_limits limits, struct attachments *files);

/* Takes off the folders that hold all the files, but stops at one that has an `expected` name. */
void zip_drop_top_folders(struct attachments files, struct strings expected);

/* The same files give the same bytes. */
struct attachment zip_write(struct arena *arena, const char *name, struct attachments files);

#endif
