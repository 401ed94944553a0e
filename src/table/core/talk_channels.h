/*
 * Whom each seat is heard by. That changes while talk is on its way, as when the dead are revived,
 * and what was written for a few must not then go to others. A conversation's reply key says whom
 * its writer expected. For the talk commands, this works it out from the phase that they answer.
 */
#ifndef TURNPOST_TABLE_CORE_TALK_CHANNELS_H
#define TURNPOST_TABLE_CORE_TALK_CHANNELS_H

#include "store/talk/alliances.h"
#include "store/talk/widenings.h"
#include "table/core/table.h"

/* Why the game's press does not let players talk in this way; or NULL. */
const struct message *press_forbids(const struct table *table, enum press needed);
/* The same for talk with a game master, which it limits only if they play. */
const struct message *press_forbids_master(const struct table *table, enum press needed);

/* For a game that has started. */
struct talk_channels talk_channels_of_seat(const struct table *table, seat_t seat);

/* Those, and the seat's alliances after them. No two have the same name. */
struct talk_channels talk_channels_with_alliances(const struct table *table, seat_t seat);

/* Those that the member is in or is invited to; for a game master who sees secrets, all. */
struct alliances alliances_known_to(const struct table *table, const struct member *member);
bool players_form_alliances(const struct table *table);
/* Made of what its members know, so that it tells of no other alliance. Seat 0 is a game master. */
const char *alliance_conversation(struct arena *arena, seat_t founder, const char *name);
/* Its audience leaves out those who are out of the game. */
struct talk_channel alliance_channel(const struct table *table, const struct alliance *alliance);
/* It has the founder, since two can each form a "North", and it is the same for every reader. */
const struct message *alliance_label(struct arena *arena, const struct alliance *alliance);

enum naming {
	NOT_NAMED,
	NAMED_IN_SHORT, /* "north" */
	NAMED_IN_FULL,  /* "North (ann)", or the name of its conversation */
};

enum naming alliance_naming(struct arena *arena, const struct alliance *alliance,
			    const char *typed);

struct seat_channels {
	struct talk_channels *of_seat;
};

/* Take these before an intervention, and announce the changes before it opens a phase. */
struct seat_channels talk_channels_at(const struct table *table);
void talk_channels_announce_changes(struct table *table, const struct seat_channels *before);

/* A restore forgets who has died, changed sides or taken a seat since the backup. */
void talk_channels_note_restore(struct table *table);
void talk_channels_note_new_holder(struct table *table, seat_t seat);
/* For seats that another's orders have put out of the game in mid-phase. */
void talk_channels_note_out(struct table *table, audience_t seats);

/* Call these before the alliance is saved. `members` are those whom it had. */
void talk_channels_note_joining(struct table *table, audience_t seats, audience_t members);
void talk_channels_note_leaving(struct table *table, audience_t seats);

/* What may have changed for the seat, or for VIEWER_PUBLIC, since that phase opened. */
struct widening talk_channels_widened(const struct table *table, seat_t seat, int64_t phase_id);

#endif
