/* Carries out sheets on a board. It sees only the sheets and dice that it is handed. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_MODEL_ROUND_H
#define TURNPOST_GAMES_NEUTRONIUM_MODEL_ROUND_H

#include "games/api/game.h"
#include "games/neutronium/model/odds.h"
#include "games/neutronium/orders/sheet.h"

/* Faces to use before any random ones. */
struct faces {
	int *items;
	size_t count;
};

struct dice {
	struct faces fixed;
	struct stream stream;
};

/* Stands in for dice: attackers win the first so many combats and lose the rest, colours aside. */
struct supposition {
	int wins;
	int fought;
	struct combat combats[MAX_PATH - 1]; /* the first that were fought */
};

struct round {
	struct arena *arena;
	struct nt_board *board;
	const struct nt_sheet *sheets; /* by seat; NULL if nobody has a stance */
	struct events *events;         /* these two may be NULL */
	struct steps *steps;
	struct dice *dice; /* without them, `supposed` decides each combat */
	struct supposition supposed;
};

#define TELL(round, ...) EVENTS_TELL((round)->arena, (round)->events, __VA_ARGS__)

#define ARG_SEGMENT(key, segment) ARG_TEXT(key, nt_segment_name(segment))

/* actions.c: an action or a capture, which returns whether it was possible; and all in rotation. */
bool nt_act(struct round *round, seat_t seat, const struct nt_order *order);
void nt_play_actions(struct round *round);

/* round.c. Takes the price from the seat, if it has that much. */
MUST_CHECK bool nt_pay(struct round *round, seat_t seat, int price);
/* Tells the seat alone why its order goes no further at the segment, and returns false. */
bool nt_skip(struct round *round, seat_t seat, const struct nt_order *order, segment_t segment,
	     const char *reason);
/* N20, N21: whether the seat may contest the segment. If so, it has paid any toll. */
MUST_CHECK bool nt_gain_entry(struct round *round, seat_t seat, const struct nt_order *order,
			      segment_t segment);
/* Gives the seat a segment with no army in it. */
void nt_occupy(struct round *round, seat_t seat, segment_t segment);

/* march.c: a move, with the follow-ups and the counter that it sets off. */
bool nt_move(struct round *round, seat_t seat, const struct nt_order *order);

/* combat.c: rolls for the combat, reports it under the heading, and returns the winner. */
enum role nt_roll_combat(struct round *round, const struct combat *combat, segment_t from,
			 const char *heading, bool *loser_saves_army);

/* campaign.c. The races must be set before the campaign opens. */
void nt_open_campaign(struct round *round, const struct chance *chance);
void nt_close_round(struct round *round, struct chronicle *chronicle, const struct chance *chance);

#endif
