#include "store/games/due_games.h"

#include "store/db/query.h"

instant_t inbox_horizon(struct db *db, bool mailbox_is_polled)
{
	/* Waits for messages that have arrived and are not yet committed; see inbox_add. */
	QUERY(db, "SELECT pg_advisory_lock(hashtext('turnpost arrivals'))");

	instant_t horizon = first_time(
		QUERY(db,
		      "SELECT extract(epoch FROM least(service_now(),"
		      " (SELECT min(arrived_at) - interval '1 microsecond' FROM inbox"
		      "  WHERE outcome IS NULL AND lane = 0),"
		      " (SELECT coalesce(polled_through, to_timestamp(1)) FROM service WHERE $1)))",
		      FLAG(mailbox_is_polled)));

	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost arrivals'))");
	return horizon;
}

void poll_note_finished(struct db *db, instant_t begun_at)
{
	/* If the clock was put back meanwhile, there is no telling when the poll began. */
	QUERY(db,
	      "UPDATE service SET polled_through = greatest(polled_through, to_timestamp($1))"
	      " WHERE to_timestamp($1) <= service_now()",
	      TIME(begun_at));
	db_notify(db, CHANNEL_CLOCK);
}

#define WAITS_FOR_GAME "outcome IS NULL AND lane = 1 AND game.id = ANY (games)"
/* The games that have yet to follow a change of the clock, so that their times may be wrong. */
#define BEHIND_THE_CLOCK                                                                           \
	"SELECT unnest(games) FROM pending_shift UNION ALL SELECT game_id FROM retimed_game"

struct due_games due_games_claim(struct db *db, instant_t horizon, int most)
{
	struct due_games due = {0};
	struct rows rows = QUERY(
		db,
		"SELECT id, (SELECT extract(epoch FROM min(arrived_at) - interval '1 microsecond')"
		"  FROM inbox WHERE " WAITS_FOR_GAME ")"
		" FROM game WHERE due_at <= to_timestamp($1) AND bots_due_at IS NULL"
		" AND NOT EXISTS (SELECT FROM inbox WHERE " WAITS_FOR_GAME
		"  AND arrived_at <= game.due_at)"
		" AND id NOT IN (" BEHIND_THE_CLOCK ")"
		" ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED",
		TIME(horizon), NUMBER(most));

	while (rows_next(&rows)) {
		struct due_game game = {read_number(&rows)};

		game.horizon = earlier(horizon, read_time(&rows));
		PUSH(db->arena, due, game);
	}
	return due;
}

int64_t due_bots_claim(struct db *db, struct ids except)
{
	return first_number(QUERY(
		db,
		"SELECT id FROM (SELECT id FROM game WHERE bots_due_at <= (SELECT service_now())"
		" AND id <> ALL (coalesce($1::bigint[], '{}')) ORDER BY bots_due_at LIMIT 16) AS due"
		" WHERE pg_try_advisory_xact_lock(hashtext('turnpost bots'), id::integer) LIMIT 1",
		except.count ? array_of_ids(db->arena, except) : TEXT(NULL)));
}

instant_t due_games_next(struct db *db)
{
	/* A game that is behind the clock counts as overdue. */
	return first_time(QUERY(db,
				"SELECT CASE WHEN EXISTS (" BEHIND_THE_CLOCK ") THEN 1"
				" ELSE (SELECT extract(epoch FROM min(due_at)) FROM game) END"));
}

instant_t due_bots_next(struct db *db)
{
	return first_time(QUERY(db, "SELECT extract(epoch FROM min(bots_due_at)) FROM game"));
}

void due_game_put_off(struct db *db, int64_t game_id, int64_t seconds)
{
	QUERY(db,
	      "UPDATE game SET due_at = CASE WHEN due_at < later THEN later ELSE due_at END,"
	      " bots_due_at = CASE WHEN bots_due_at IS NOT NULL THEN later END"
	      " FROM (SELECT service_now() + make_interval(secs => $2) AS later) AS put_off"
	      " WHERE id = (SELECT id FROM game WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED)",
	      ID(game_id), NUMBER(seconds));
}

void due_games_put_last(struct db *db, const char *script_hash)
{
	QUERY(db,
	      "UPDATE game SET due_at = (SELECT service_now()) WHERE id IN (SELECT id FROM game"
	      " WHERE due_at < (SELECT service_now())"
	      " AND id IN (SELECT game_id FROM game_script WHERE hash = $1)"
	      " FOR NO KEY UPDATE SKIP LOCKED)",
	      TEXT(script_hash));
}
