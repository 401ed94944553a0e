/* A request's files that have gone nowhere yet: they wait with its text, or the answer says so. */
#ifndef TURNPOST_TABLE_FILES_HELD_FILES_H
#define TURNPOST_TABLE_FILES_HELD_FILES_H

#include "model/letter.h"
#include "table/files/game_files.h"

/* Keeps those that there is room for, and says in the letter what became of each. */
void files_hold(struct table *table, const struct member *sender, struct file_keeper keeper,
		struct attachments files, struct letter *letter);

/* Returns them, and keeps them no longer. */
struct attachments files_release(struct transaction *transaction, int64_t sender_id,
				 struct file_keeper keeper);

/* Names the files, if there are any, as not passed on: with their text, or for want of a use. */
void letter_add_unsent_files(struct letter *letter, struct arena *arena, struct attachments files,
			     bool was_refused);

#endif
