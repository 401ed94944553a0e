/* One game as a transaction has it open: its row, its members and its state. */
#ifndef TURNPOST_TABLE_CORE_TABLE_H
#define TURNPOST_TABLE_CORE_TABLE_H

#include "games/api/game.h"
#include "i18n/format.h"
#include "store/games/record.h"
#include "table/core/settings.h"
#include "table/core/transaction.h"
#include "table/parse/vocabulary.h"

struct table {
	struct transaction *transaction;
	struct arena *arena; /* the transaction's, but see table_begin_scratch */
	struct game_row row;
	const struct game *game;
	struct game_setup setup;
	struct facts settings;        /* the platform's options */
	struct game_state *state;     /* NULL in the lobby */
	struct phase_info phase_info; /* of the state; see table_take_state */
	struct members members;       /* with those who have left */
	struct member **holders;      /* by seat; see table_index_seats */
	struct strings nicks;         /* theirs; to show them, use table_nicks */
	struct seat_spellings seat_spellings;
	struct speaker *speaker; /* see claims.h; NULL unless a seat's message is in hand */
	/*
	 * Why the game cannot be read, for the operator; or NULL. With a fault there is no state
	 * and `game` has no rules, but members can still leave or get new keys.
	 */
	const char *fault;
	bool changed; /* set it after any change to the row, the state or a member */

	/* Kept so that the letters to all the members share the work. */
	struct event_rows latest_events; /* with no news missing after the first */
	const char *signed_head;

	/* For table_settle. */
	audience_t owes_turn_mail; /* seats that have come back */
	bool is_deleted;           /* its rows go when the transaction puts it away */
	instant_t held_until;      /* an outage holds the phase up, so look again no sooner */
};

/*
 * Locks the game, unless the transaction only reads, and loads it once a transaction. Returns NULL
 * if there is no such game. Check its `fault` before you play or show it.
 */
struct table *table_open(struct transaction *transaction, int64_t game_id);
/* The same for the game of a member, past or present. */
struct table *table_open_for(struct transaction *transaction, int64_t member_id);
/* The game as it is stored, with no lock and not to be saved. NULL if there is none. */
const struct table *table_peek(struct transaction *transaction, int64_t game_id);
/*
 * Between these two the table's arena is one that the second frees, as for one letter among
 * hundreds. So what that work leaves in the table or a member goes in the transaction's arena.
 */
void table_begin_scratch(struct table *table);
void table_end_scratch(struct table *table);
/* Writes the row, the state and the members. play/commit.h says when. */
void table_save(struct table *table);
/* Call this with any new or changed state. It tells the rules who has come and gone. */
void table_take_state(struct table *table, struct game_state *state);
/* The state of a game that has started, as it is stored. */
const char *table_snapshot(const struct table *table);

/* Call this once a seat has been added, or has a new holder. */
void table_index_seats(struct table *table);

/* These return NULL if there is none. */
struct member *table_member(const struct table *table, int64_t member_id);
struct member *table_seat(const struct table *table, seat_t seat);
struct member *table_part_of(const struct table *table, int64_t person_id, enum role role);
struct member *table_first_master(const struct table *table);

/* By seat once the game has started; before that, in order of joining. */
struct members table_players(const struct table *table);

/* Whether the players know each other only by seat. That ends with the game. */
bool table_is_anonymous(const struct table *table);
/* Whether that holds for this reader too. Here and below, NULL stands for everyone. */
bool table_hides_names(const struct table *table, const struct member *reader);
/* Of table_players, with "" for each that the reader may not know. */
struct strings table_nicks(const struct table *table, const struct member *reader);
/* Message ids by seat, if the game has them. In the lobby, those of all the seats it may have. */
struct strings table_seat_names(const struct table *table);
/* How messages are worded for a member. It calls nobody "you". */
struct reader table_reader(const struct table *table, const struct member *member);
/* A past or present player as the reader knows them: "ann", "France (ann)" or "France". */
const struct message *player_byline(const struct table *table, const struct member *player,
				    const struct member *reader);
const char *player_label(const struct table *table, const struct member *player,
			 const struct member *reader);
/* The same for a message that any player may read. Never put a seat's nickname in one yourself. */
struct argument player_argument(const struct table *table, const char *name,
				const struct member *player);
/* Who is told that a player has come or gone. */
audience_t table_audience_of_entries(const struct table *table);

/* A viewer's canonical orders for ARG_ORDERS, which will show their seats by nickname. */
const char *table_named_orders(const struct table *table, viewer_t viewer, struct strings orders);

/* The words that this member, who may be NULL, can use at the table. */
struct vocabulary table_vocabulary(const struct table *table, const struct member *member);

/* Whether the member is a person who is still in the game. */
bool member_reads_mail(const struct member *member);

/* Whether the member names a seat that is away, abandoned or resigned. */
bool member_is_absent(const struct member *member);

/* A place in the lobby counts as a seat for as long as it is held. */
bool table_has_had_seat(const struct table *table, int64_t person_id);

/* A game master is blind by choice, or by having ever had a seat. */
bool table_is_blind(const struct table *table, const struct member *master);
bool table_has_seeing_master(const struct table *table);
/* The game master who has or has had a seat, or NULL. There is at most one. */
const struct member *table_playing_master(const struct table *table);
viewer_t table_viewer(const struct table *table, const struct member *member);
/* The audiences that reach a member. */
audience_t table_hearing(const struct table *table, const struct member *member);
/* Whether the numbered event reaches the member. A watcher gets no talk from before they came. */
bool member_hears(const struct member *member, int64_t number, const struct message *event);
const struct game_view *table_view(const struct table *table, viewer_t viewer);

/* Whether the game is over, and its members may see all its secrets and have its record. */
bool table_reveals_all(const struct table *table);

/* Whether the game is running, and players can join it and leave it as it runs. */
bool table_takes_newcomers(const struct table *table);
/* Whether it is that, or in its lobby. */
bool table_takes_players(const struct table *table);

/* The value of a setting such as `dice`: the master's, or else the game's own, or else "off". */
const char *table_switch(const struct table *table, const char *setting);
/* Whether that is not "off". */
bool table_offers(const struct table *table, const char *setting);
/* Once the game is over, everyone may talk as in any other. */
enum press table_press(const struct table *table);

bool table_is_in_turns(const struct table *table);
/* Whether absent seats are now dealt with in this way: "pass", "pause" or "bot". */
bool table_absence_is(const struct table *table, const char *way);
/* The value of a duration among the platform's options. */
double table_seconds(const struct table *table, const char *option);
/* The seconds that this phase lasts. */
double table_period(const struct table *table);
/* Each seat's thinking time for the whole game, or 0 for no limit. */
double table_pool(const struct table *table);

/* The seats that the game goes on without. In one that takes no newcomers there are none. */
audience_t seats_left(const struct table *table);
/* The players in the lobby, or the seats that have not been left. */
int table_count_players(const struct table *table);
/* The seats that are away, abandoned or resigned. */
audience_t seats_absent(const struct table *table);
/* The seats that a bot must now send orders for: its own, and those it stands in for. */
audience_t seats_for_bots(const struct table *table);
/* The seats that have resigned or been abandoned, and are not out of the game. */
audience_t seats_wanting_players(const struct table *table);
/* Those, and the ones that have been left. */
audience_t seats_without_players(const struct table *table);

/* The seats that the phase is still waiting for. */
audience_t table_awaited(const struct table *table);
/* The same as it may be shown: in a discreet phase, ready seats are among them. */
audience_t table_awaited_openly(const struct table *table);
/* Whether the player's seat is one of table_awaited. */
bool table_awaits(const struct table *table, const struct member *player);
bool table_seems_ready(const struct table *table, const struct member *player);
struct strings table_sheet(const struct table *table, seat_t seat);
/* Whether the player has given orders, but too few to count as ready. */
bool table_has_part_of_sheet(const struct table *table, const struct member *player);

/* Adds an event. Its audience hears of it in their next letter. */
void table_announce(struct table *table, audience_t audience, const struct message *message);
/* ANNOUNCE(table, audience, id, arguments...) does the same with a new message. */
#define ANNOUNCE(table, audience, ...)                                                             \
	table_announce(table, audience, MESSAGE((table)->arena, __VA_ARGS__))
/* What those and table_post have in common. Returns the event's number. */
int64_t table_add_event(struct table *table, struct event_row event);

/* The events after the numbered one that reach the member, oldest first, but none of a thread. */
struct messages table_news(struct table *table, const struct member *member, int64_t after);
/* All that has ever reached them. */
struct messages table_history(const struct table *table, const struct member *member);

/* Brings on a mail with the news for all in the audience but the speaker, who may be NULL. */
void table_call_digest(struct table *table, const struct member *speaker, audience_t audience);

/* Appends to the hash-chained record. Takes over `details`, an object or NULL. An entry that
 * changes the state comes after the change, whose hash it holds, and before the next phase opens.
 */
void table_record(struct table *table, const char *kind, json_t *details);
/* The same for what a game master did. */
void table_record_intervention(struct table *table, const char *kind, json_t *details);

#endif
