#include "store/vitals.h"

#include "store/downtime.h"
#include "store/query.h"

#define SECONDS_SINCE(time) "greatest(extract(epoch FROM service_now() - " time "), 0)"
#define INBOX_AGE SECONDS_SINCE("min(arrived_at)")
#define OUTBOX_AGE SECONDS_SINCE("min(queued_at)")

static void read_figures(struct rows rows, double *const *figures)
{
	if (rows_next(&rows))
		for (; *figures; figures++)
			**figures = read_time(&rows);
}

#define LOAD(db, sql, ...) read_figures(QUERY(db, sql), (double *const[]){__VA_ARGS__, NULL})

struct vitals vitals_load(struct db *db)
{
	struct vitals vitals = {0};

	LOAD(db, "SELECT count(*), " INBOX_AGE " FROM inbox WHERE outcome IS NULL",
	     &vitals.inbox_waiting, &vitals.inbox_age);
	LOAD(db,
	     "SELECT count(*), count(trouble), " OUTBOX_AGE " FROM outbox WHERE outcome IS NULL",
	     &vitals.outbox_waiting, &vitals.outbox_failing, &vitals.outbox_age);
	LOAD(db, "SELECT " SECONDS_SINCE("min(due_at)") " FROM game", &vitals.scheduler_lag);
	LOAD(db, "SELECT " SECONDS_SINCE("min(bots_due_at)") " FROM game", &vitals.bots_lag);
	LOAD(db, "SELECT " SECONDS_SINCE("heartbeat_at") " FROM service", &vitals.heartbeat_age);
	LOAD(db, "SELECT count(*) FROM outage WHERE ended_at IS NULL", &vitals.outages);
	LOAD(db,
	     "SELECT count(*) FILTER (WHERE stage = 'lobby'),"
	     " count(*) FILTER (WHERE stage = 'running'),"
	     " count(*) FILTER (WHERE stage = 'over') FROM game",
	     &vitals.games_in_lobby, &vitals.games_running, &vitals.games_over);
	return vitals;
}

bool vitals_heart_beats(struct db *db)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM service"
				  " WHERE heartbeat_at > service_now() - make_interval(secs => $1)",
				  NUMBER(BRIEF_OUTAGE_SECONDS)));
}
