/*
 * Whom each seat is heard by. A game master can change that while talk is on its way, as by
 * reviving the dead, and what was written for a few must not then go to others.
 */
#ifndef TURNPOST_TABLE_VOICES_H
#define TURNPOST_TABLE_VOICES_H

#include "table/table.h"

/* For a game that has started. */
struct voice voice_of_seat(const struct table *table, seat_t seat);

struct voices {
	struct voice of_seat[MAX_SEATS + 1];
};

/* Take these before an intervention, and announce the changes before it opens a phase. */
struct voices voices_at(const struct table *table);
void voices_announce_changes(struct table *table, const struct voices *before);

enum voice_change {
	VOICE_REGAINED,    /* `say` reached a few, and now reaches everyone */
	VOICE_NEW_CHANNEL, /* `team` reaches a channel that it did not */
};

/* Whether that may have happened to the seat since this phase opened. */
bool voice_may_have_changed(const struct table *table, seat_t seat, enum voice_change change,
			    int64_t phase_id);

#endif
