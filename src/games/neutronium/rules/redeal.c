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
static struct nt_order any_order(enum verb verb, struct stream *stream)
{
	struct nt_order order = {verb, .length = nt_segments_needed[verb]};

	if (verb == MOVE || verb == RECRUIT || verb == DEFEND || verb == OFFER)
		order.number = 1 + (int)stream_below(stream, SEGMENT_ROOM);
	order.path[0] = any_segment(WHOLE_MAP, stream);
	order.path[1] = any_segment(nt_neighbours(order.path[0]), stream);
	return order;
}

static void add_if_legal(struct arena *arena, struct nt_state *state, seat_t seat,
			 struct nt_order order)
{
	struct strings orders = nt_sheet_spell(arena, state->sheets[seat]);
	struct refusal refusal;
	struct nt_sheet sheet;

	PUSH(arena, orders, nt_order_spell(arena, &order));
	if (nt_sheet_read(arena, &state->board, seat, orders, &sheet, &refusal))
		state->sheets[seat] = sheet;
}

/* A round played with no dice, which is true up to its first combat. */
struct dry_run {
	bool has_combat;
	int skipped; /* of the one seat's orders */
};

static struct dry_run run_dry(struct arena *arena, const struct nt_state *state, seat_t seat)
{
	struct nt_board board = state->board;
	struct events events = {0};
	struct round round = {arena, &board, state->sheets, &events};
	int skipped = 0;

	nt_play_actions(&round);
	FOR_EACH (event, events)
		skipped += audience_has(event->audience, seat);
	return (struct dry_run){round.supposed.fought > 0, skipped};
}

/*
 * Adds what no other seat will learn of: a stance that commits all, as none would; and in a round
 * with no combat, any stance, and an action that will be skipped.
 */
static void pad_sheet(struct arena *arena, struct nt_state *state, seat_t seat,
		      struct stream *stream)
{
	struct dry_run before = run_dry(arena, state, seat);
	struct nt_order defence = any_order(DEFEND, stream);
	struct nt_sheet unpadded = state->sheets[seat];

	if (before.has_combat) {
		defence.number = SEGMENT_ROOM;
	} else {
		add_if_legal(arena, state, seat, any_order(MOVE, stream));
		if (run_dry(arena, state, seat).skipped == before.skipped)
			state->sheets[seat] = unpadded;
		add_if_legal(arena, state, seat, any_order(COUNTER, stream));
	}
	add_if_legal(arena, state, seat, defence);
}

static void rewrite_sheet(struct arena *arena, struct nt_state *state, seat_t seat,
			  struct stream *stream)
{
	state->sheets[seat] = (struct nt_sheet){0};
	for (int left = (int)stream_below(stream, ORDERS_TRIED + 1); left > 0; left--)
		add_if_legal(arena, state, seat, any_order(stream_below(stream, VERBS), stream));
}

void nt_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer, enum redeal what,
	       struct stream *stream)
{
	struct nt_state *state = (struct nt_state *)opaque;
	bool quiet = what == REDEAL_QUIET;

	if (viewer == VIEWER_GM || state->board.over)
		return;
	FOR_EACH_SEAT (seat, state->board.settings.seats)
		if (seat != viewer)
			(quiet ? pad_sheet : rewrite_sheet)(arena, state, seat, stream);
	if (quiet && run_dry(arena, state, viewer).has_combat)
		return;
	state->dice = (struct faces){0};
	for (int left = 1 + (int)stream_below(stream, MOST_DICE); left > 0; left--)
		PUSH(arena, state->dice, 1 + (int)stream_below(stream, DIE_FACES));
}
