/* One game as a visit has it open: its row, its members and its state. */
#ifndef TURNPOST_TABLE_TABLE_H
#define TURNPOST_TABLE_TABLE_H

#include "games/game.h"
#include "store/history.h"
#include "table/service.h"

/* The game masters, blind or not. */
#define AUDIENCE_MASTERS AUDIENCE_OF(VIEWER_GM)

struct table {
	struct visit *visit;
	struct arena *arena;
	struct game_row row;
	const struct game *game;
	struct game_setup setup;
	struct facts settings;    /* the platform's options */
	struct game_state *state; /* NULL in the lobby */
	struct pace pace;         /* of the state; see table_take_state */
	struct members members;   /* with those who have left */
	struct speaker *speaker;  /* see signing.h; NULL unless a seat's message is in hand */
	bool changed;             /* set it after any change to the row, the state or a member */

	/* Kept so that the letters to all the members share the work. */
	struct event_rows latest_events; /* with none missing after the first */
	const char *signed_head;

	/* For table_save. */
	audience_t owes_turn_mail; /* seats that have come back */
	instant_t held_until;      /* an outage holds the phase up, so look again no sooner */
};

/* The platform's options, for every game. */
extern const struct option_spec table_options[];

/*
 * Locks the game, unless the visit only reads, and loads it once a visit. Returns NULL if there is
 * no such game. A game that cannot be loaded fails the visit.
 */
struct table *table_open(struct visit *visit, int64_t game_id);
/* The same for the game of a member, past or present. */
struct table *table_open_for(struct visit *visit, int64_t member_id);
/* The game as it is stored, with no lock and not to be saved. NULL if it cannot be loaded. */
const struct table *table_peek(struct visit *visit, int64_t game_id);
/* The visit calls this. It also works out when the scheduler must next look at the game. */
void table_save(struct table *table);
/* Call this with any new or changed state. */
void table_take_state(struct table *table, struct game_state *state);
/* The state of a game that has started, as it is stored. */
const char *table_snapshot(const struct table *table);

/* These return NULL if there is none. */
struct member *table_member(const struct table *table, int64_t member_id);
struct member *table_seat(const struct table *table, seat_t seat);
struct member *table_part_of(const struct table *table, int64_t person_id, enum role role);
struct member *table_first_master(const struct table *table);

/* By seat once the game has started; before that, in order of joining. */
struct members table_players(const struct table *table);
struct strings table_nicks(const struct table *table);

/* Whether the member is a person who is still in the game. */
bool member_reads_mail(const struct member *member);

/* Whether the member names a seat that is away, abandoned or resigned. */
bool member_is_absent(const struct member *member);

/* A place in the lobby counts as a seat for as long as it is held. */
bool table_has_had_seat(const struct table *table, int64_t person_id);

/* A game master is blind by choice, or by having ever had a seat. */
bool table_is_blind(const struct table *table, const struct member *master);
bool table_has_seeing_master(const struct table *table);
viewer_t table_viewer(const struct table *table, const struct member *member);
/* The audiences that reach a member. */
audience_t table_hearing(const struct table *table, const struct member *member);
const struct game_view *table_view(const struct table *table, viewer_t viewer);

bool table_is_in_turns(const struct table *table);
/* Whether absent seats are now dealt with in this way: "pass", "pause" or "bot". */
bool table_absence_is(const struct table *table, const char *way);
/* The seconds that this phase lasts. */
double table_period(const struct table *table);
/* Each seat's thinking time for the whole game, or 0 for no limit. */
double table_pool(const struct table *table);

/* The seats that the phase is still waiting for. */
audience_t table_awaited(const struct table *table);
/* The same as it may be shown: in a discreet phase, ready seats are among them. */
audience_t table_awaited_openly(const struct table *table);
bool table_seems_ready(const struct table *table, const struct member *player);
struct strings table_sheet(const struct table *table, seat_t seat);

/* Adds an event. Its audience hears of it in their next letter. */
void table_announce(struct table *table, audience_t audience, const struct message *message);
/* The same for talk, which brings on a digest for all in the audience but the speaker. */
void table_pass_on(struct table *table, const struct member *speaker, audience_t audience,
		   const struct message *message);

/* The events after the numbered one that reach the member, oldest first. */
struct messages table_news(struct table *table, const struct member *member, int64_t after);

/* Brings on the digest of all in the audience but the speaker, who may be NULL. */
void table_call_digest(struct table *table, const struct member *speaker, audience_t audience);

/* Appends to the hash-chained record. Takes over `details`, an object or NULL. An entry that
 * changes the state comes after the change, whose hash it holds, and before the next phase opens.
 */
void table_record(struct table *table, const char *kind, json_t *details);
/* The same for what a game master did. */
void table_record_intervention(struct table *table, const char *kind, json_t *details);

#endif
