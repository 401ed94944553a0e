/* A game's past, phase by phase. */
#ifndef TURNPOST_STORE_CHRONICLE_H
#define TURNPOST_STORE_CHRONICLE_H

#include "base/message.h"
#include "store/db.h"

struct chronicle_phase {
	int64_t id;
	bool is_undone; /* by a rollback */
};

struct chronicle_phases {
	struct chronicle_phase *items;
	size_t count;
};

/* Every phase that has opened, oldest first. */
struct chronicle_phases chronicle_phases(struct db *db, int64_t game_id);

/* The state as the phase opened, or NULL. */
const char *chronicle_snapshot(struct db *db, int64_t game_id, int64_t phase_id);

/* The id of the phase that opened this many before the latest, or 0 if there were fewer. */
int64_t chronicle_phase_back(struct db *db, int64_t game_id, int phases);

struct chronicle_event {
	const struct message *message;
	audience_t audience; /* a secret: it can name a whole team */
	bool is_talk;
};

struct chronicle_events {
	struct chronicle_event *items;
	size_t count;
};

/* The events of these phases, both included, whose audience meets `hearing`; oldest first. */
struct chronicle_events chronicle_events(struct db *db, int64_t game_id, int64_t first_phase,
					 int64_t last_phase, audience_t hearing);

#endif
