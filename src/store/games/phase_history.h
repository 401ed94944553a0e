/* A game's past, phase by phase. */
#ifndef TURNPOST_STORE_GAMES_PHASE_HISTORY_H
#define TURNPOST_STORE_GAMES_PHASE_HISTORY_H

#include "i18n/message.h"
#include "store/db/db.h"

struct phase_history_phase {
	int64_t id, next_id; /* the second is 0 for the latest */
	int64_t later_phases;
	bool is_undone; /* by a rollback */
};

/* The phase with this number, from 1 in the order of opening. Fails if there is none. */
MUST_CHECK bool phase_history_find(struct db *db, int64_t game_id, int64_t number,
				   struct phase_history_phase *phase);

/* The state as the phase opened, or NULL. */
const char *phase_history_snapshot(struct db *db, int64_t game_id, int64_t phase_id);

/* The same for this phase and each that led to it, newest first. */
struct strings phase_history_snapshots(struct db *db, int64_t game_id, int64_t phase_id);

/* The id of the phase that opened this many before the latest, or 0 if there were fewer. */
int64_t phase_history_phase_back(struct db *db, int64_t game_id, int phases);

struct phase_history_event {
	int64_t number;
	const struct message *message;
	audience_t audience; /* a secret: it can name a whole team */
	bool is_talk;
};

NAMED_LIST(phase_history_events, struct phase_history_event);

struct phase_history_search {
	int64_t game_id;
	int64_t first_phase, last_phase; /* both included */
	/* Of the posts and of the other events: which are heard, and how many of the newest. */
	audience_t talk_hearing, news_hearing;
	int64_t most_posts, most_news;
	int64_t posts_after; /* an event number */
};

/* Oldest first. */
struct phase_history_events phase_history_events(struct db *db, struct phase_history_search search);

#endif
