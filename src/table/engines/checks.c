#include "table/engines/checks.h"

#include <string.h>

#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"

/* The longest between two tries of a request, and a little more. */
#define RETRY_ALLOWANCE_SECONDS 5

static const char *digest_of(struct arena *arena, const struct document *sheet)
{
	struct strings parts = document_hashes(arena, sheet);

	FOR_EACH (file, sheet->files)
		PUSH(arena, parts, file->ref.name);

	const char *text = strings_join(arena, parts, "\n");

	return attachment_hash(arena, &(struct attachment){NULL, text, strlen(text)});
}

/* They have to be read back, since storing them is about to be undone. */
static struct attachments files_of(const struct table *table, const struct document *sheet)
{
	struct listing listing = {0};
	struct attachments files = {0};
	struct attachment file;

	folder_add_document(table->arena, &listing, "", sheet);
	FOR_EACH (listed, listing)
		if (listed_file_load(table->transaction->db, table->arena, listed, &file))
			PUSH(table->arena, files, {listed->path, file.bytes, file.size});
	return files;
}

static void give_way(struct table *table, struct check_row check, struct attachments files)
{
	struct transaction *transaction = table->transaction;
	instant_t closes_at = table->row.clock.deadline + table_seconds(table, "grace");

	if (transaction->now < closes_at)
		check.expires_at = transaction->now + RETRY_ALLOWANCE_SECONDS +
				   (double)transaction->service->engines.check_seconds;
	transaction->wanted_check = arena_copy(table->arena, &check, sizeof check);
	transaction->files_to_check = files;
	transaction->locked_game = table->row.id;
	db_give_up(transaction->db);
}

const struct message *engine_check_sheet(struct table *table, const struct member *player,
					 const struct document *sheet, struct messages *receipt)
{
	struct arena *arena = table->arena;
	struct db *db = table->transaction->db;

	if (!table_engine(table))
		return NULL;

	struct check_row check = {.game_id = table->row.id,
				  .member_id = player->id,
				  .phase_id = table->row.phase_id,
				  .digest = digest_of(arena, sheet),
				  .verdict = CHECK_FAILED};

	/* Any caller that cannot try again has its sheet taken unchecked. */
	if (!check_row_recall(db, &check) && table->transaction->gives_way && !db_failed(db))
		give_way(table, check, files_of(table, sheet));

	const char *said = check.output ? text_trim(arena, check.output) : "";

	if (check.verdict == CHECK_REFUSED)
		return MESSAGE(arena,
			       *said ? "engine.check.refused" : "engine.check.refused-silently",
			       ARG_TEXT("text", said));
	if (check.verdict == CHECK_FAILED)
		PUSH_MESSAGE(arena, *receipt, "engine.check.unchecked");
	else if (*said)
		PUSH_MESSAGE(arena, *receipt, "engine.check.passed", ARG_TEXT("text", said));
	return NULL;
}

instant_t engine_checks_hold_until(const struct table *table)
{
	instant_t until = table_engine(table) ? checks_expire_at(table->transaction->db,
								 table->row.id, table->row.phase_id)
					      : 0;

	return until > table->transaction->now ? until : 0;
}
