/* What a game keeps for good: its record, its events and its phases. */
#ifndef TURNPOST_STORE_HISTORY_H
#define TURNPOST_STORE_HISTORY_H

#include "base/message.h"
#include "store/games.h"

#define RECORD_SALT_SIZE 16

/* Appends the entry that brought the game to its present record_length and record_head. */
void record_add(struct db *db, const struct game_row *game, const char *entry,
		const unsigned char salt[RECORD_SALT_SIZE]);

struct event_row {
	int64_t number;
	audience_t audience;
	const char *stored_form;
	const struct message *message; /* NULL until event_message has read it */
};

const struct message *event_message(struct arena *arena, struct event_row *event);

struct event_rows {
	struct event_row *items;
	size_t count;
};

/* Appends the event that brought the game to its present event_count, and returns a copy. */
struct event_row event_add(struct db *db, const struct game_row *game, audience_t audience,
			   bool is_talk, const struct message *message);

/* Every audience's events between two numbers, oldest first, of those that the game was loaded
 * with. */
struct event_rows events_between(struct db *db, int64_t game_id, int64_t after, int64_t through);
/*
 * The events whose audience meets `hearing`, from the opening of a phase on, or of the one before
 * if a restore skipped the id.
 */
struct messages events_since_phase(struct db *db, int64_t game_id, int64_t phase_id,
				   audience_t hearing);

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
