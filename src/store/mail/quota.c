#include "store/mail/quota.h"

#include "model/letter_merging.h"
#include "store/db/query.h"

/* Only a person's first few parts count, or anyone could claim the quota by starting many games. */
#define READERS                                                                                    \
	"(SELECT member.id, coalesce(extract(epoch FROM deadline - opened_at), 86400)"             \
	"  AS seconds, row_number() OVER (PARTITION BY person_id ORDER BY member.id) AS part"      \
	"  FROM game JOIN member ON game_id = game.id WHERE stage = 'running'"                     \
	"  AND (paused_at IS NULL OR paused_at > service_now() - interval '7 days')"               \
	"  AND standing = 'active' AND role <> 'watcher' AND person_id IS NOT NULL) AS reader"     \
	" WHERE part <= 6"

/*
 * A reader's allowance is one more than the phases in a day of their game. All allowances together
 * take at most half of the quota, or one mail of each need for each reader.
 */
#define ALLOWANCES                                                                                 \
	"SELECT id, greatest(1, least(1 + ceil(86400 / greatest(seconds, 3600)),"                  \
	"  $2::bigint / (4 * count(*) OVER ()))) AS mails FROM " READERS

#define CHARGES "member_id, need, was_owed, game_id, caused_by, to_stranger"

/* Strangers count as one cause, and what a person asks outside any game counts apart. */
#define SAME_CAUSE                                                                                 \
	"CASE WHEN own.to_stranger AND own.need <> 'invitation'"                                   \
	" THEN sent.to_stranger AND sent.need <> 'invitation'"                                     \
	" ELSE sent.caused_by = own.caused_by AND (sent.game_id IS NULL) = (own.game_id IS NULL) END"

struct quota_use quota_load(struct db *db, int64_t letter_id, int64_t quota)
{
	struct quota_use quota_use = {quota, .sent = quota};
	struct rows rows = QUERY(
		db,
		"WITH sent AS (SELECT " CHARGES " FROM outbox WHERE outcome = 'sent'"
		"  AND done_at > (SELECT service_now() - interval '24 hours')"
		"  UNION ALL SELECT " CHARGES " FROM outbox WHERE outcome IS NULL AND attempts > 0"
		"  AND id <> $1 AND EXISTS (SELECT FROM pg_stat_get_activity(leased_by)"
		"   WHERE leased_by IS NOT NULL)),"
		" kept AS (SELECT allowance.id, needs.need, greatest(0, mails - count(sent.need)) AS mails"
		"  FROM (" ALLOWANCES
		") AS allowance CROSS JOIN (VALUES ('turn'), ('receipt')) AS needs (need)"
		"  LEFT JOIN sent ON was_owed AND member_id = allowance.id AND sent.need = needs.need"
		"  GROUP BY allowance.id, needs.need, allowance.mails)"
		" SELECT (SELECT count(*) FROM sent),"
		" (SELECT sum(mails)::bigint FROM kept WHERE need = 'turn'),"
		" (SELECT sum(mails)::bigint FROM kept WHERE need = 'receipt'),"
		" (SELECT mails::bigint FROM kept WHERE id = own.member_id AND need = own.need),"
		" (SELECT count(*) FROM sent WHERE need = 'invitation'),"
		" (SELECT count(*) FROM kept WHERE need = 'turn'),"
		" (SELECT count(*) FROM sent WHERE was_owed AND need = 'talk'),"
		" (SELECT count(*) FROM sent WHERE NOT was_owed AND game_id IS NOT DISTINCT FROM own.game_id),"
		" (SELECT count(*) FROM sent WHERE NOT was_owed AND " SAME_CAUSE ")"
		" FROM outbox AS own WHERE id = $1",
		ID(letter_id), NUMBER(quota));

	if (rows_next(&rows)) {
		quota_use.sent = read_number(&rows);
		quota_use.turns_kept = read_number(&rows);
		quota_use.receipts_kept = read_number(&rows);
		quota_use.allowance_left = read_number(&rows);
		quota_use.invitations_sent = read_number(&rows);
		quota_use.readers = read_number(&rows);
		quota_use.talk_sent = read_number(&rows);
		quota_use.used_by_game = read_number(&rows);
		quota_use.used_by_cause = read_number(&rows);
	}
	return quota_use;
}

void quota_note_owed(struct db *db, int64_t letter_id)
{
	QUERY(db, "UPDATE outbox SET was_owed = true WHERE id = $1", ID(letter_id));
}

struct quota_readers quota_readers_load(struct db *db)
{
	struct quota_readers load = {0};
	struct rows rows = QUERY(db, "SELECT daily_quota, CASE WHEN daily_quota > 0"
				     " THEN (SELECT count(*) FROM " READERS ") END FROM service");

	if (rows_next(&rows)) {
		load.quota = read_number(&rows);
		load.readers = read_number(&rows);
	}
	return load;
}

void letter_hold(struct db *db, int64_t letter_id, int64_t seconds)
{
	QUERY(db,
	      "UPDATE outbox SET is_held = true, yields = true, attempts = attempts - 1,"
	      " leased_by = NULL, due_at = service_now() + make_interval(secs => $2) WHERE id = $1",
	      ID(letter_id), NUMBER(seconds));
}

struct strings held_letters_take(struct db *db, struct outbox_row *row)
{
	struct strings letters = {0};
	/* A deadline waits for turn mail, and so only turn mail can stand in for it. */
	struct rows rows = QUERY(
		db,
		"WITH taken AS (UPDATE outbox AS held SET outcome = 'void', was_merged = true,"
		" done_at = service_now() FROM outbox AS own WHERE own.id = $1 AND own.returns = 0"
		" AND held.person_id = own.person_id AND held.id < own.id AND held.outcome IS NULL"
		" AND held.member_id IS NOT DISTINCT FROM own.member_id AND held.is_held"
		" AND held.attempts = 0 AND (held.need <> 'turn' OR own.need = 'turn')"
		" AND (held.merge_key = own.merge_key"
		"  OR (held.merge_key = $2 AND NOT starts_with(own.merge_key, $3))"
		"  OR (starts_with(held.merge_key, $3) AND own.kind = 'turn'))"
		" RETURNING held.id, held.letter, held.need)"
		" SELECT letter, need FROM taken ORDER BY id",
		ID(row->id), TEXT(MERGE_KEY_NEWS), TEXT(MERGE_KEY_THREADS));

	while (rows_next(&rows)) {
		PUSH(db->arena, letters, read_text(&rows));

		enum need need = read_choice(&rows, need_names);

		row->need = need > row->need ? need : row->need;
	}
	return letters;
}

void letter_rewrite(struct db *db, const struct outbox_row *row)
{
	QUERY(db, "UPDATE outbox SET letter = $2, need = $3 WHERE id = $1", ID(row->id),
	      TEXT(row->letter), TEXT(need_names[row->need]));
}
