/*
 * Keeps stored times true when the clock is changed. Nothing tells a wrong clock from a right one,
 * so a move forward is taken for an outage, and a move back takes every stored time with it. A jump
 * is a move of a day or more, and is remembered in case a later one takes it back.
 */
#ifndef TURNPOST_STORE_SERVICE_CLOCK_JUMPS_H
#define TURNPOST_STORE_SERVICE_CLOCK_JUMPS_H

#include "store/db/db.h"

/* Over the table `service`. */
#define CLOCK_LAST_READ "extract(epoch FROM greatest(heartbeat_at, clock_read_at))"

/* Whether clock_follow has work to do. */
bool clock_was_changed(instant_t last_read, instant_t now);

/* Looks at the clock, and moves the stored times if need be. Call it outside a transaction. */
void clock_follow(struct db *db);
/* Moves the times of games that were locked then, and are free now. Lock `service` first. */
void clock_shift_freed_games(struct db *db);

struct former_absence {
	int64_t member_id;
	instant_t away_until;
};

/* A running game whose times were moved by a jump. */
struct retimed_game {
	int64_t id; /* 0 if there is none */
	double seconds;
	instant_t told_deadline; /* as it was just before they were moved */
	/* If this took back an earlier jump: that one, and the game as it stood then. */
	instant_t left_at, arrived_at;
	int64_t phase_id;
	instant_t deadline, resumes_at;
	LIST_OF(struct former_absence) absences;
};

/*
 * Locks a free game whose players have yet to be told, and takes it off the list of those if the
 * transaction commits.
 */
struct retimed_game retimed_game_take(struct db *db);
void retimed_game_drop(struct db *db, int64_t game_id);

#endif
