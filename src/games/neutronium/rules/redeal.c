/* Changes what the rulebook hides from one viewer: other seats' sheets, and the coming dice. */
#include "games/neutronium/rules/state.h"

#define ORDERS_TRIED 8
#define MOST_DICE 8

static segment_t any_segment(region_t region, struct stream *stream)
{
	segment_t segment;

	do
		segment = (segment_t)stream_below(stream, SEGMENTS);
	while (!(region & REGION_OF(segment)));
	return segment;
}

/* It need not be legal. */
static struct order any_order(enum verb verb, struct stream *stream)
{
	struct order order = {verb, .length = nt_segments_needed[verb]};

	if (verb == MOVE || verb == RECRUIT || verb == DEFEND || verb == OFFER)
		order.number = 1 + (int)stream_below(stream, SEGMENT_ROOM);
	order.path[0] = any_segment(WHOLE_MAP, stream);
	order.path[1] = any_segment(nt_neighbours(order.path[0]), stream);
	return order;
}

static void add_if_legal(struct arena *arena, struct nt_state *state, seat_t seat,
			 struct order order)
{
	struct strings orders = nt_sheet_spell(arena, state->sheets[seat]);
	struct refusal refusal;
	struct sheet sheet;

	PUSH(arena, orders, nt_order_spell(arena, &order));
	if (nt_sheet_read(arena, &state->board, seat, orders, &sheet, &refusal))
		state->sheets[seat] = sheet;
}

/* Up to the first combat, a round does not depend on the dice. */
static bool has_combat(struct arena *arena, const struct nt_state *state)
{
	struct board board = state->board;
	struct round round = {arena, &board, state->sheets};

	nt_play_actions(&round);
	return round.supposed.fought > 0;
}

/* Only a combat shows a stance, and none shows one that commits all, as no stance would. */
static struct order unseen_stance(bool combat, struct stream *stream)
{
	struct order order =
		any_order(combat || stream_below(stream, 2) ? DEFEND : COUNTER, stream);

	if (combat)
		order.number = SEGMENT_ROOM;
	return order;
}

void nt_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer, enum redeal what,
	       struct stream *stream)
{
	struct nt_state *state = (struct nt_state *)opaque;
	bool quiet = what == REDEAL_QUIET;

	if (viewer == VIEWER_GM || state->board.over)
		return;

	bool combat = has_combat(arena, state);

	FOR_EACH_SEAT (seat, state->board.settings.seats) {
		if (seat == viewer)
			continue;
		if (!quiet)
			state->sheets[seat] = (struct sheet){0};
		for (int left = (int)stream_below(stream, ORDERS_TRIED + 1); left > 0; left--)
			add_if_legal(arena, state, seat,
				     quiet ? unseen_stance(combat, stream)
					   : any_order(stream_below(stream, VERBS), stream));
	}
	if (quiet && combat)
		return;
	state->dice = (struct faces){0};
	for (int left = 1 + (int)stream_below(stream, MOST_DICE); left > 0; left--)
		PUSH(arena, state->dice, 1 + (int)stream_below(stream, DIE_FACES));
}
