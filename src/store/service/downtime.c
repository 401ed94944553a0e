#include "store/service/downtime.h"

#include "base/log.h"
#include "store/db/query.h"
#include "store/mail/setbacks.h"
#include "store/service/clock_jumps.h"

/* A scheduler that is alive is never this late. */
#define LATE_SECONDS 3

static void open_outage(struct db *db, const char *cause, instant_t began_at)
{
	QUERY(db,
	      "INSERT INTO outage (cause, began_at)"
	      " VALUES ($1, coalesce(to_timestamp($2), service_now())) ON CONFLICT DO NOTHING",
	      TEXT(cause), TIME(began_at));
}

static void close_outage(struct db *db, const char *cause)
{
	struct rows rows = QUERY(db,
				 "UPDATE outage SET ended_at = service_now()"
				 " WHERE cause = $1 AND ended_at IS NULL"
				 " RETURNING extract(epoch FROM ended_at - began_at)",
				 TEXT(cause));

	if (!rows_next(&rows))
		return;
	log_info("an outage (%s) of %s has ended", cause,
		 duration_write(db->arena, read_number(&rows) + 1));

	/* A game further off, or one that is locked, is made good when it next falls due. */
	QUERY(db,
	      "UPDATE game SET due_at = least(due_at, service_now()) WHERE id IN (SELECT id FROM game"
	      " WHERE deadline < (SELECT service_now() + interval '1 day')"
	      " FOR NO KEY UPDATE SKIP LOCKED)");
	db_notify(db, CHANNEL_CLOCK);
}

static bool was_anything_missed(struct db *db, instant_t from, instant_t to)
{
	return first_number(QUERY(
		db,
		"SELECT 1 FROM game WHERE due_at > to_timestamp($1) AND due_at < to_timestamp($2) LIMIT 1",
		TIME(from), TIME(to)));
}

/* Every daemon keeps a connection that does nothing but listen. */
bool is_any_daemon_running(struct db *db)
{
	return first_number(
		QUERY(db, "SELECT count(*) FROM pg_stat_activity"
			  " WHERE datname = current_database() AND query LIKE 'LISTEN turnpost%'"));
}

static void note_outages(struct db *db, struct rows *service, instant_t now, int64_t poll_interval,
			 bool is_first)
{
	instant_t last_beat = read_time(service), last_poll = read_time(service);

	if (last_beat &&
	    ((is_first && !is_any_daemon_running(db)) || now - last_beat > BRIEF_OUTAGE_SECONDS ||
	     was_anything_missed(db, last_beat - 1, now - LATE_SECONDS))) {
		open_outage(db, "daemon", last_beat);
		close_outage(db, "daemon");
	}
	if (poll_interval && last_poll && now - last_poll > poll_interval + BRIEF_OUTAGE_SECONDS)
		open_outage(db, "reading", last_poll);
	else
		close_outage(db, "reading");
	if (!first_number(QUERY(
		    db, "SELECT 1 FROM outbox WHERE outcome IS NULL AND NOT is_held LIMIT 1")))
		close_outage(db, "sending");
}

/* Returns false, having done nothing, if the clock has been changed. */
static bool beat(struct db *db, instant_t now, int64_t poll_interval, bool is_first)
{
	/* Finding nothing means that some daemon has just done all this. */
	struct rows rows =
		QUERY(db,
		      "SELECT " CLOCK_LAST_READ ", extract(epoch FROM heartbeat_at),"
		      " extract(epoch FROM polled_through)"
		      " FROM service WHERE $2 OR heartbeat_at IS NULL OR heartbeat_at NOT BETWEEN"
		      " to_timestamp($1) - interval '0.5 seconds' AND service_now() FOR UPDATE",
		      TIME(now), FLAG(is_first));

	if (!rows_next(&rows))
		return true;
	if (clock_was_changed(read_time(&rows), now))
		return false;
	clock_shift_freed_games(db);
	note_outages(db, &rows, now, poll_interval, is_first);
	/* The time that was checked, or a change of the clock since then would never be seen. */
	QUERY(db, "UPDATE service SET heartbeat_at = greatest(heartbeat_at, to_timestamp($1))",
	      TIME(now));
	return true;
}

instant_t downtime_heartbeat(struct db *db, int64_t poll_interval, bool is_first)
{
	for (;;) {
		instant_t now = db_begin(db);
		bool has_beaten = beat(db, now, poll_interval, is_first);

		if (!db_commit(db))
			return 0;
		if (has_beaten)
			return now;
		clock_follow(db);
	}
}

void downtime_sending_stopped(struct db *db, bool only_if_needed)
{
	if (first_number(QUERY(db,
			       "SELECT 1 FROM outbox WHERE outcome IS NULL AND (NOT $1"
			       " OR (need IN ('turn', 'receipt') AND NOT is_held)) LIMIT 1",
			       FLAG(only_if_needed))))
		open_outage(db, "sending", 0);
}

void downtime_sending_resumed(struct db *db)
{
	close_outage(db, "sending");
}

struct downtimes downtimes_since(struct db *db, instant_t time)
{
	struct downtimes downtimes = {0};
	/* One can end in the future until a clock that was put back has been noticed. */
	struct rows rows = QUERY_AHEAD(
		db,
		"SELECT extract(epoch FROM began_at), extract(epoch FROM ended_at),"
		" cause <> 'sending' FROM (SELECT * FROM outage WHERE ended_at IS NULL"
		"  UNION ALL SELECT * FROM outage"
		"  WHERE ended_at > to_timestamp($1) AND ended_at <= service_now()) AS found"
		" UNION ALL SELECT extract(epoch FROM heartbeat_at), NULL, true FROM service"
		" WHERE heartbeat_at < service_now() - make_interval(secs => $2) ORDER BY 1",
		TIME(time), NUMBER(BRIEF_OUTAGE_SECONDS));

	while (rows_next(&rows)) {
		struct downtime downtime;

		downtime.began_at = read_time(&rows);
		downtime.ended_at = read_time(&rows);
		downtime.stops_reading = read_flag(&rows);
		PUSH(db->arena, downtimes, downtime);
	}
	return downtimes;
}

struct dispatches downtime_dispatches(struct db *db, int64_t game_id, instant_t opened_at)
{
	struct dispatches dispatches = {0};
	/*
	 * A letter that was set aside is followed by its stand-in. One that the provider has sent
	 * back before may be on its way back again.
	 */
	struct rows rows = QUERY(
		db,
		"SELECT seat, CASE WHEN outcome IS NULL THEN NOT " READER_IS_AT_FAULT(
			"member") " ELSE outcome = 'sent' AND returns > 0"
				  "  AND done_at > (SELECT service_now() - interval '5 minutes') END,"
				  " extract(epoch FROM done_at - queued_at),"
				  " CASE WHEN outcome = 'sent' THEN extract(epoch FROM done_at) END"
				  " FROM member, LATERAL (SELECT outcome, queued_at, done_at, returns FROM outbox"
				  "  WHERE person_id = member.person_id AND member_id = member.id AND kind = 'turn'"
				  "  AND NOT was_merged"
				  "  AND NOT coalesce(outcome = 'refused' AND suspect = 'letter', false)"
				  "  AND queued_at >= to_timestamp($2) ORDER BY queued_at, id LIMIT 1) AS letter"
				  " WHERE game_id = $1 AND standing = 'active' AND seat > 0",
		ID(game_id), TIME(opened_at));

	while (rows_next(&rows)) {
		struct dispatch dispatch;

		dispatch.seat = (seat_t)read_number(&rows);
		dispatch.is_stuck = read_flag(&rows);
		dispatch.delay = read_time(&rows);
		dispatch.sent_at = read_time(&rows);
		PUSH(db->arena, dispatches, dispatch);
	}
	return dispatches;
}
