/* L13: the steps of the action phase. The rooms' own actions are in actions.c. */
#include "games/lastjump/rules/turn.h"

#include <string.h>

/* Those on their way are in the corridors. A `go` to where one is counts as staying (L8). */
static void leave(struct lj_turn *turn)
{
	FOR_EACH_SEAT (seat, turn->seats) {
		const struct lj_order *go = lj_order_of(turn, seat, GO);

		turn->came_from[seat] = turn->board->at[seat];
		turn->heading_for[seat] = go ? go->place : turn->came_from[seat];
		if (turn->heading_for[seat] != turn->came_from[seat])
			turn->board->at[seat] = CORRIDORS;
	}
}

/* L8: nobody else learns what the seat meant to do, or where it was going. */
static void stun(struct lj_turn *turn, seat_t seat, enum place room)
{
	struct lj_sheet sheet = turn->state->holdings[seat].sheet;

	turn->stunned |= ONLY(seat);
	if (turn->came_from[seat] != room)
		TELL(turn, AUDIENCE_OF(seat), "lastjump.event.turned-back", ARG_SEAT("seat", seat),
		     lj_place_argument(turn->arena, room));
	if (lj_sheet_action(sheet) || lj_sheet_find(sheet, MINE))
		TELL(turn, AUDIENCE_OF(seat), "lastjump.event.action-lost", ARG_SEAT("seat", seat));
}

/* L26 */
static void explode_bombs(struct lj_turn *turn)
{
	struct plot *plot = &turn->state->plot;

	for (enum place room = 0; room < ROOMS; room++) {
		bool due = plot->bombs[room][0] > 0;

		plot->bombs[room][0] = 0;
		if (!due || !lj_works(turn->board, room))
			continue;
		lj_destroy(turn, room, EXPLODED);
		FOR_EACH_SEAT (seat, turn->seats)
			if (turn->heading_for[seat] == room)
				stun(turn, seat, room);
	}
}

static void arrive(struct lj_turn *turn)
{
	set_t arrivals[PLACES] = {0};

	FOR_EACH_SEAT (seat, turn->seats) {
		enum place *at = &turn->board->at[seat];

		if (!lj_among(turn->stunned, seat))
			*at = turn->heading_for[seat];
		if (turn->heading_for[seat] != turn->came_from[seat] &&
		    *at != turn->came_from[seat])
			arrivals[*at] |= ONLY(seat);
	}
	for (enum place place = 0; place < PLACES; place++) {
		set_t present = lj_seats_at(turn->board, place);

		if (arrivals[place])
			TELL_ALL(turn, "lastjump.event.went", ARG_SET("seats", arrivals[place]),
				 lj_place_argument(turn->arena, place));
		if (present)
			lj_record(turn, place, WERE_HERE, present, 0);
	}
}

/* L26 */
static void lay_mines(struct lj_turn *turn)
{
	struct plot *plot = &turn->state->plot;

	FOR_EACH_SEAT (seat, turn->seats) {
		const struct lj_order *mine = lj_order_of(turn, seat, MINE);

		if (!mine)
			continue;

		enum place room = turn->board->at[seat];
		int due = turn->board->day + mine->number;

		plot->bombs_left[seat]--;
		plot->bombs[room][mine->number]++;
		lj_record(turn, room, MINED, ONLY(seat), due);
		TELL(turn, audience_of_set(plot->cyborgs), "lastjump.event.mined",
		     ARG_SEAT("seat", seat), lj_place_argument(turn->arena, room),
		     ARG_NUMBER("day", due));
	}
}

/* L18: several orders make one jump at one cost. */
static void jump_in_emergency(struct lj_turn *turn)
{
	set_t seats = lj_seats_ordering(turn, JUMP);
	int cost = lj_emergency_cost(turn->board);

	if (!seats)
		return;
	lj_record(turn, BRIDGE, JUMPED, seats, 0);
	TELL_ALL(turn, "lastjump.event.emergency", ARG_SET("seats", seats), ARG_NUMBER("n", cost));
	lj_jump(turn, cost);
}

/* L36 */
static void turn_crisis_card(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	struct deck *deck = &turn->state->deck;

	if (deck->count == 0) {
		struct stream stream = chance_stream(turn->chance, "deck");

		*deck = lj_shuffled_deck(&stream);
	}
	board->crisis = &lj_crises[deck->items[0]];
	memmove(deck->items, deck->items + 1, --deck->count * sizeof *deck->items);
	board->phase = PHASE_CRISIS;
	TELL_ALL(turn, "lastjump.event.crisis",
		 ARG_MESSAGE("crisis", MESSAGE(turn->arena, board->crisis->term.name)),
		 lj_colours_argument(turn->arena, board->crisis->colours),
		 ARG_NUMBER("difficulty", lj_vote_difficulty(board, CRISIS_VOTE)),
		 lj_penalty_argument(turn->arena, board->crisis));
}

void lj_resolve_action_phase(struct lj_turn *turn)
{
	static step_t *const steps[] = {
		lj_release_prisoners, leave,     explode_bombs,     arrive, lj_take_actions,
		lj_hand_over_gifts,   lay_mines, jump_in_emergency, NULL,
	};

	if (lj_run_steps(turn, steps))
		turn_crisis_card(turn);
}
