#include "store/engines/sheet_checks.h"

#include "store/db/query.h"

/* Enough for any requests of one player that are waiting together. */
#define VERDICTS_KEPT 8
#define LARGE_FILE_BYTES 262144

static const char *const verdict_names[] = {"passed", "refused", "unchecked", NULL};

bool check_row_recall(struct db *db, struct check_row *check)
{
	struct rows rows =
		QUERY(db,
		      "SELECT verdict, output FROM sheet_check WHERE member_id = $1"
		      " AND phase_id = $2 AND digest = $3 AND verdict IS NOT NULL",
		      ID(check->member_id), NUMBER(check->phase_id), TEXT(check->digest));

	if (!rows_next(&rows))
		return false;
	check->verdict = read_choice(&rows, verdict_names);
	check->output = read_text(&rows);
	return true;
}

void check_row_add(struct db *db, const struct check_row *check, struct attachments files)
{
	int64_t id = first_number(QUERY(
		db,
		"INSERT INTO sheet_check (game_id, member_id, phase_id, digest, expires_at)"
		" VALUES ($1, $2, $3, $4, to_timestamp($5)) ON CONFLICT DO NOTHING RETURNING id",
		ID(check->game_id), ID(check->member_id), NUMBER(check->phase_id),
		TEXT(check->digest), TIME(check->expires_at)));

	if (!id)
		return;
	FOR_EACH (file, files)
		QUERY(db,
		      "INSERT INTO sheet_check_file (check_id, path, bytes) VALUES ($1, $2, $3)",
		      ID(id), TEXT(file->name), BYTES(file->bytes, file->size));
	db_notify(db, CHANNEL_ENGINES);
}

struct check_row check_claim(struct db *db, struct ids except_games)
{
	struct check_row check = {first_number(QUERY(
		db,
		"SELECT id FROM (SELECT id FROM sheet_check WHERE verdict IS NULL"
		" AND game_id <> ALL (coalesce($1::bigint[], '{}')) ORDER BY id LIMIT 64) AS due"
		" WHERE pg_try_advisory_lock(hashtext('turnpost check'), hashint8(id)) LIMIT 1",
		except_games.count ? array_of_ids(db->arena, except_games) : TEXT(NULL)))};

	if (!check.id)
		return check;

	/* Whoever had the claim before may have settled it since that query began. */
	struct rows rows = QUERY(db,
				 "SELECT game_id, member_id, phase_id FROM sheet_check"
				 " WHERE id = $1 AND verdict IS NULL",
				 ID(check.id));

	if (rows_next(&rows)) {
		check.game_id = read_number(&rows);
		check.member_id = read_number(&rows);
		check.phase_id = read_number(&rows);
	}
	return check;
}

void check_let_go(struct db *db, int64_t id)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost check'), hashint8($1))", ID(id));
}

struct attachments check_files(struct db *db, int64_t id)
{
	struct rows rows =
		QUERY(db, "SELECT path, bytes FROM sheet_check_file WHERE check_id = $1", ID(id));
	struct attachments files = {0};

	while (rows_next(&rows)) {
		struct attachment file = {read_text(&rows)};

		file.bytes = read_bytes(&rows, &file.size);
		db->is_bloated |= file.size > LARGE_FILE_BYTES;
		PUSH(db->arena, files, file);
	}
	return files;
}

void check_row_settle(struct db *db, const struct check_row *check)
{
	QUERY(db, "UPDATE sheet_check SET verdict = $2, output = $3 WHERE id = $1", ID(check->id),
	      TEXT(verdict_names[check->verdict]), TEXT(check->output));
	QUERY(db, "DELETE FROM sheet_check_file WHERE check_id = $1", ID(check->id));
	QUERY(db,
	      "DELETE FROM sheet_check WHERE id IN (SELECT id FROM sheet_check"
	      " WHERE member_id = $1 ORDER BY id DESC OFFSET $2)",
	      ID(check->member_id), NUMBER(VERDICTS_KEPT));
	QUERY(db,
	      "UPDATE inbox SET due_at = service_now() WHERE outcome IS NULL AND lane = 1"
	      " AND due_at IS NOT NULL AND $1 = ANY (games)",
	      ID(check->game_id));
	db_notify(db, CHANNEL_INBOX);
}

bool checks_have_failed(struct db *db, int64_t game_id, int64_t phase_id)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM sheet_check WHERE game_id = $1 AND phase_id = $2"
				  " AND verdict = 'unchecked' LIMIT 1",
				  ID(game_id), NUMBER(phase_id)));
}

instant_t checks_expire_at(struct db *db, int64_t game_id, int64_t phase_id)
{
	return first_time(QUERY(db,
				"SELECT extract(epoch FROM max(expires_at)) FROM sheet_check"
				" WHERE game_id = $1 AND phase_id = $2",
				ID(game_id), NUMBER(phase_id)));
}

void checks_remove(struct db *db, int64_t game_id)
{
	QUERY(db, "DELETE FROM sheet_check WHERE game_id = $1", ID(game_id));
}
