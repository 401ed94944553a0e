/* The rooms' timelines: day by day, who was there and what happened. */
#ifndef TURNPOST_GAMES_LASTJUMP_MODEL_TIMELINE_H
#define TURNPOST_GAMES_LASTJUMP_MODEL_TIMELINE_H

#include "games/lastjump/orders/notation.h"

/* An explosion, and the days on which its bomb can have been laid. */
#define RECENT_DAYS (MAX_FUSE + 1)

enum happening {
	WAS_GUARDED,
	WERE_EVICTED,
	EXPLODED,
	WAS_WRECKED,
	WAS_STRAFED,
	WERE_HURT,
	WERE_HERE,
	ACCUSED,
	RAN,
	LOADED,
	SHOT,
	VOLLEYED,
	JUMPED,
	CALIBRATED,
	GAVE,
	TRAINED,
	DEFENDED,
	ANALYSED,
	ORDERED_GUARD,
	CHANGED_BANS,
	REPAIRED,
	SWEPT_CLEAR,
	SWEPT_BOMBS,
	WERE_JAILED,
	MINED, /* the only one that is secret */
};
#define HAPPENINGS (MINED + 1)

struct entry {
	int day;
	enum place room;
	enum happening what;
	set_t seats;
	int number; /* a seat, a count of cards, or the day a bomb is due; else 0 */
};

/* All rooms together: by day, then by room, then as it happened. */
struct timeline {
	struct entry *items;
	size_t count;
};

/* Seats that did the same thing in one room on one day share an entry. */
void lj_timeline_add(struct arena *arena, struct timeline *timeline, struct entry entry);

/* The entries of one room on one day, from index `first` on. They share the timeline's storage. */
struct timeline lj_timeline_page(struct timeline timeline, size_t first);

/* "WORD SEAT... [with NUMBER]". The day and the room are the caller's to fill in. */
MUST_CHECK bool lj_take_entry(struct words *words, struct entry *entry);
const char *lj_spell_entry(struct arena *arena, const struct entry *entry);

const struct message *lj_entry_sentence(struct arena *arena, const struct entry *entry);

#endif
