/* Who has room for a game's files, and who may read them. See doc/operators/file-storage.md. */
#ifndef TURNPOST_TABLE_FILES_GAME_FILES_H
#define TURNPOST_TABLE_FILES_GAME_FILES_H

#include "store/files/files.h"
#include "table/core/table.h"

#define FILE_ID_LENGTH 24

/* What a file is kept for. */
struct file_use {
	const char *purpose; /* a word of the caller's: "sheet", "report" */
	audience_t audience;
	const struct member *sender; /* whose room it takes; NULL for the game's own */
};

/*
 * Stores a file, and keeps none of it in memory. Returns NULL, or why there is no room for it, and
 * then stores nothing. The name is kept as it is given. The caller puts the hash in the record.
 */
MUST_CHECK const struct message *table_add_file(struct table *table, struct file_use use,
						const struct attachment *file,
						struct file_row *added);

/* NULL alike for a file that does not exist, and for one that the member may not read. */
const struct file_row *table_file_for(const struct table *table, const struct member *member,
				      const char *id);

#endif
