#include "store/service/restores.h"

#include "store/db/query.h"

void restore_end_access(struct db *db, instant_t backup_made_at)
{
	QUERY(db, "UPDATE service SET restored_from = to_timestamp($1)", TIME(backup_made_at));
	QUERY(db, "DELETE FROM api_token");
	QUERY(db, "DELETE FROM calendar");
	QUERY(db, "DELETE FROM cookie");
	QUERY(db, "DELETE FROM sign_in");
	QUERY(db, "UPDATE alias SET confirmed = false");
	QUERY(db, "UPDATE question SET state = 'lapsed' WHERE state IN ('waiting', 'bounced')");
	QUERY(db,
	      "UPDATE question SET expires_at = least(expires_at, service_now() - interval '1 hour')"
	      " WHERE state <> 'lapsed'");
	QUERY(db,
	      "WITH voided AS (UPDATE outbox SET outcome = 'void', done_at = service_now()"
	      " WHERE outcome IS NULL AND (kind = 'invitation' OR member_id IN (SELECT member.id"
	      "  FROM member JOIN game ON game.id = game_id WHERE stage = 'running'))"
	      " RETURNING member_id)"
	      " UPDATE member SET told_through = 0 WHERE id IN (TABLE voided)");
}

instant_t restore_backup_time(struct db *db)
{
	return first_time(QUERY(db, "SELECT extract(epoch FROM restored_from) FROM service"));
}

bool restore_holds_game_of(struct db *db, int64_t person_id)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM member JOIN game ON game.id = game_id"
				  " WHERE person_id = $1 AND standing = 'active' AND awaits_review",
				  ID(person_id)));
}
