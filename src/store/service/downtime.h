/* Outages: the spells in which mail could not get in or out. */
#ifndef TURNPOST_STORE_SERVICE_DOWNTIME_H
#define TURNPOST_STORE_SERVICE_DOWNTIME_H

#include "base/seat.h"
#include "store/db/db.h"

/* A shorter gap counts only at a daemon's start, or if something fell due inside it. */
#define BRIEF_OUTAGE_SECONDS 120

struct downtime {
	instant_t began_at;
	instant_t ended_at; /* 0 while it lasts */
	bool stops_reading;
};

NAMED_LIST(downtimes, struct downtime);

/*
 * A daemon's sign of life. It notes the gap since any daemon's last one as an outage, be that from
 * a stopped process, a lost database, a sleeping machine or a jump of the clock. With a poll
 * interval, which is 0 if no mailbox is polled, it also notes when polls stop and go on again.
 * First it follows any change of the clock. Call it outside a transaction. Returns the time of this
 * sign.
 */
instant_t downtime_heartbeat(struct db *db, int64_t poll_interval, bool is_first);

bool is_any_daemon_running(struct db *db);

/*
 * Mail that is waiting cannot go out, or goes out again. Either may be said more than once. With
 * only_if_needed it is an outage only if turn mail or a receipt waits, within its share.
 */
void downtime_sending_stopped(struct db *db, bool only_if_needed);
void downtime_sending_resumed(struct db *db);

/* The outages that reach past this time, by their beginning. A heartbeat long overdue is one. */
struct downtimes downtimes_since(struct db *db, instant_t time);

/* What became of the turn mail that was queued for a seat when a phase opened. */
struct dispatch {
	seat_t seat;
	bool is_stuck; /* it still waits, and nothing shows that its reader is at fault */
	double delay;  /* from the queue to the server, if it has gone */
	instant_t sent_at;
};

NAMED_LIST(dispatches, struct dispatch);

struct dispatches downtime_dispatches(struct db *db, int64_t game_id, instant_t opened_at);

#endif
