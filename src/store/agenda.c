#include "store/agenda.h"

#include "store/query.h"

instant_t agenda_horizon(struct db *db, bool mailbox_is_polled)
{
	/* Waits for messages that have arrived and are not yet committed; see inbox_add. */
	QUERY(db, "SELECT pg_advisory_lock(hashtext('turnpost arrivals'))");

	instant_t horizon = first_time(QUERY(
		db,
		"SELECT extract(epoch FROM least(service_now(),"
		" (SELECT min(arrived_at) - interval '1 microsecond' FROM inbox WHERE outcome IS NULL),"
		" (SELECT coalesce(polled_through, to_timestamp(1)) FROM service WHERE $1)))",
		FLAG(mailbox_is_polled)));

	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost arrivals'))");
	return horizon;
}

void agenda_poll_finished(struct db *db, instant_t begun_at)
{
	QUERY(db, "UPDATE service SET polled_through = greatest(polled_through, to_timestamp($1))",
	      TIME(begun_at));
	db_notify(db, CHANNEL_CLOCK);
}

struct ids agenda_claim_games(struct db *db, instant_t horizon, int most)
{
	return read_ids(QUERY(db,
			      "SELECT id FROM game WHERE due_at <= to_timestamp($1)"
			      " AND bots_due_at IS NULL"
			      " ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED",
			      TIME(horizon), NUMBER(most)));
}

int64_t agenda_claim_bots(struct db *db)
{
	return first_number(QUERY(
		db,
		"SELECT id FROM (SELECT id FROM game WHERE bots_due_at <= (SELECT service_now())"
		" ORDER BY bots_due_at LIMIT 16) AS due"
		" WHERE pg_try_advisory_xact_lock(hashtext('turnpost bots'), id::integer) LIMIT 1"));
}

instant_t agenda_next_game(struct db *db)
{
	return first_time(QUERY(db, "SELECT extract(epoch FROM min(due_at)) FROM game"));
}

instant_t agenda_next_bots(struct db *db)
{
	return first_time(QUERY(db, "SELECT extract(epoch FROM min(bots_due_at)) FROM game"));
}

void agenda_put_off(struct db *db, int64_t game_id, int64_t seconds)
{
	QUERY(db,
	      "UPDATE game SET due_at = CASE WHEN due_at < later THEN later ELSE due_at END,"
	      " bots_due_at = CASE WHEN bots_due_at IS NOT NULL THEN later END"
	      " FROM (SELECT service_now() + make_interval(secs => $2) AS later) AS put_off"
	      " WHERE id = $1",
	      ID(game_id), NUMBER(seconds));
}
