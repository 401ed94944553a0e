/* Which games the scheduler and the bots must attend to, and when. */
#ifndef TURNPOST_STORE_AGENDA_H
#define TURNPOST_STORE_AGENDA_H

#include "store/db.h"

/*
 * The time up to which every message that reached us has been judged: now, unless some are waiting
 * or the mailbox is polled. No deadline after it may fire.
 */
instant_t agenda_horizon(struct db *db, bool mailbox_is_polled);

/* Records that a poll of the mailbox, begun at this time, has stored all that it found. */
void agenda_poll_finished(struct db *db, instant_t begun_at);

/* Locks games that were due by the horizon and are not waiting for their bots. */
struct ids agenda_claim_games(struct db *db, instant_t horizon, int most);

/* Keeps other daemons off a game's bots, with no lock on the game, until the transaction ends. */
int64_t agenda_claim_bots(struct db *db);

/* The earliest time that a game, or its bots, is due; 0 if none is. */
instant_t agenda_next_game(struct db *db);
instant_t agenda_next_bots(struct db *db);

/* Puts off a game that could not be attended to, so that it holds up no other. */
void agenda_put_off(struct db *db, int64_t game_id, int64_t seconds);

#endif
