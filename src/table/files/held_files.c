#include "table/files/held_files.h"

void files_hold(struct table *table, const struct member *sender, struct file_keeper keeper,
		struct attachments files, struct letter *letter)
{
	struct arena *arena = table->arena;
	struct file_use use = {FILE_PURPOSE_HELD, .sender = sender};
	struct file_refs held = {0};

	FOR_EACH (file, files) {
		struct file_row added;
		const struct message *wrong = table_add_file(table, use, file, &added);

		if (wrong) {
			letter_add_left_out(letter, arena,
					    MESSAGE(arena, "attached.left-behind",
						    ARG_MESSAGE("reason", wrong)));
			continue;
		}
		file_keep_with(table->transaction->db, added.ref.id, keeper);
		PUSH(arena, held, added.ref);
	}
	if (held.count)
		PUSH(arena, letter->paragraphs,
		     message_with_files(arena, MESSAGE(arena, "attached.waiting"), held));
}

struct attachments files_release(struct transaction *transaction, int64_t sender_id,
				 struct file_keeper keeper)
{
	struct strings ids = files_kept_with(transaction->db, sender_id, keeper);
	struct attachments files = {0};

	FOR_EACH (id, ids) {
		struct attachment file;

		if (file_load(transaction->db, transaction->arena, *id, &file))
			PUSH(transaction->arena, files, file);
		file_remove(transaction->db, *id);
	}
	return files;
}

void letter_add_unsent_files(struct letter *letter, struct arena *arena, struct attachments files,
			     bool was_refused)
{
	struct strings names = {0};

	FOR_EACH (file, files)
		PUSH(arena, names, file->name);
	if (names.count)
		letter_add_left_out(letter, arena,
				    MESSAGE(arena,
					    was_refused ? "attached.refused" : "attached.unsent",
					    ARG_TEXT("names", strings_join(arena, names, ", "))));
}
