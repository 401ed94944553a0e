/* Which games the scheduler and the bots must attend to, and when. */
#ifndef TURNPOST_STORE_GAMES_DUE_GAMES_H
#define TURNPOST_STORE_GAMES_DUE_GAMES_H

#include "store/db/db.h"

/*
 * The time up to which every message in the inbox's short lane has been judged: now, unless some
 * are waiting or the mailbox is polled. No deadline after it may fire.
 */
instant_t inbox_horizon(struct db *db, bool mailbox_is_polled);

/* Records that a poll of the mailbox, begun at this time, has stored all that it found. */
void poll_note_finished(struct db *db, instant_t begun_at);

struct due_game {
	int64_t id;
	instant_t horizon; /* no later than its own mail that waits in the slower lane */
};

NAMED_LIST(due_games, struct due_game);

/* Locks games that were due by the horizon, and wait for neither their bots nor their mail. */
struct due_games due_games_claim(struct db *db, instant_t horizon, int most);

/*
 * Finds the game whose bots have waited longest. It keeps other daemons off them, with no lock on
 * the game, until the transaction ends.
 */
int64_t due_bots_claim(struct db *db, struct ids except);

/* The earliest time that a game, or its bots, is due; 0 if none is. */
instant_t due_games_next(struct db *db);
instant_t due_bots_next(struct db *db);

/* Puts off a game that could not be attended to, so that it holds up no other. */
void due_game_put_off(struct db *db, int64_t game_id, int64_t seconds);
/* Moves the due games of this script behind all others that are due. It passes over locked ones. */
void due_games_put_last(struct db *db, const char *script_hash);

#endif
