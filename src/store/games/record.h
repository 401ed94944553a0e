/* What a game keeps for good: its record, its events and its phases. */
#ifndef TURNPOST_STORE_GAMES_RECORD_H
#define TURNPOST_STORE_GAMES_RECORD_H

#include "i18n/message.h"
#include "store/games/games.h"

#define RECORD_SALT_SIZE 16

/* Whether the seat has orders in the record beyond that length. */
bool record_has_orders_after(struct db *db, int64_t game_id, int64_t length, seat_t seat);

/* Appends the entry that brought the game to its present record_length and record_head. */
void record_add(struct db *db, const struct game_row *game, const char *entry,
		const unsigned char salt[RECORD_SALT_SIZE]);

struct event_row {
	int64_t number;
	audience_t audience;
	const char *stored_form;
	const struct message *message; /* NULL until event_message has read it */
	const char *conversation;      /* NULL unless it is a post */
	int64_t speaker_id;
	const char *thread; /* the conversation that it is mailed in; NULL for news */
};

const struct message *event_message(struct arena *arena, struct event_row *event);

NAMED_LIST(event_rows, struct event_row);

/* Appends the event that brought the game to its present event_count, and returns a whole copy. */
struct event_row event_add(struct db *db, const struct game_row *game, struct event_row event);

/* Every audience's news between two numbers, oldest first, of what the game was loaded with. */
struct event_rows news_between(struct db *db, int64_t game_id, int64_t after, int64_t through);
/* Whether this very message has been news in the game's open phase. */
bool phase_has_news(struct db *db, const struct game_row *game, const struct message *message);
/* All the events whose audience meets `hearing`, oldest first. */
struct event_rows events_heard(struct db *db, int64_t game_id, audience_t hearing);

/* The state as a phase opened. `follows` is the phase that a rollback returns to, or 0. */
struct phase_row {
	int64_t id, follows;
	const char *snapshot;
};

void phase_add(struct db *db, int64_t game_id, const struct phase_row *phase);
/* Loads the phase that this one follows. Returns false if there is none. */
MUST_CHECK bool phase_load_previous(struct db *db, int64_t game_id, int64_t id,
				    struct phase_row *phase);

#endif
