/* The deal, each dawn and each jump: wherever cards are drawn. */
#include "games/lastjump/rules/turn.h"

#include <string.h>

/* Each seat draws from streams of its own, so that its cards say nothing of another's. */
static struct stream stream_of_seat(struct lj_turn *turn, const char *purpose, seat_t seat)
{
	return chance_stream(turn->chance, text_format(turn->arena, "%s %d", purpose, seat));
}

bool lj_hold_both_first_seats(set_t cyborgs)
{
	return lj_among(cyborgs, 1) && lj_among(cyborgs, 2);
}

set_t lj_draw_cyborgs(const struct settings *settings, set_t candidates, struct stream *stream)
{
	seat_t seats[MAX_CREW];
	int count = 0;
	set_t cyborgs;

	FOR_EACH_SEAT (seat, settings->seats)
		if (lj_among(candidates, seat))
			seats[count++] = seat;
	do {
		stream_shuffle(stream, seats, count);
		cyborgs = 0;
		for (int i = 0; i < settings->cyborgs && i < count; i++)
			cyborgs |= ONLY(seats[i]);
	} while (lj_hold_both_first_seats(cyborgs));
	return cyborgs;
}

/* L5 */
struct jump_card lj_draw_jump_card(struct stream *stream)
{
	return lj_jump_cards[stream_below(stream, JUMP_CARD_KINDS)];
}

/* L36 */
struct deck lj_shuffled_deck(struct stream *stream)
{
	struct deck deck = {.count = CRISES};

	for (int card = 0; card < CRISES; card++)
		deck.items[card] = card;
	stream_shuffle(stream, deck.items, CRISES);
	return deck;
}

static void refill_jump_cards(struct lj_turn *turn)
{
	FOR_EACH_SEAT (seat, turn->seats) {
		struct holding *holding = &turn->state->holdings[seat];
		struct stream stream = stream_of_seat(turn, "jump cards", seat);

		while (holding->jump_cards.count < JUMP_CARDS_HELD) {
			struct jump_card card = lj_draw_jump_card(&stream);

			holding->jump_cards.items[holding->jump_cards.count++] = card;
			TELL(turn, AUDIENCE_OF(seat), "lastjump.event.drew-jump-card",
			     ARG_SEAT("seat", seat), lj_route_argument(turn->arena, card));
		}
	}
}

/* L2, L3, L7 */
void lj_deal(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	struct plot *plot = &turn->state->plot;
	struct stream loyalties = chance_stream(turn->chance, "loyalties");
	struct stream deck = chance_stream(turn->chance, "deck");

	board->president = 1;
	board->admiral = 2;
	board->population = board->settings.population;
	board->prep = 1;
	for (enum place room = 0; room < ROOMS; room++)
		board->defence.items[board->defence.count++] = room;
	lj_move(turn, lj_whole_crew(turn->seats), CORRIDORS);
	turn->state->deck = lj_shuffled_deck(&deck);

	plot->cyborgs = lj_draw_cyborgs(&board->settings, lj_whole_crew(turn->seats), &loyalties);
	FOR_EACH_SEAT (seat, turn->seats)
		if (lj_among(plot->cyborgs, seat))
			plot->bombs_left[seat] = board->settings.bombs;

	TELL_ALL(turn, "lastjump.event.start", ARG_SEAT("president", board->president),
		 ARG_SEAT("admiral", board->admiral), ARG_NUMBER("n", board->settings.cyborgs));
	refill_jump_cards(turn);
}

/* L35 */
void lj_jump(struct lj_turn *turn, int extra_cost)
{
	struct lj_state *state = turn->state;
	struct lj_board *board = turn->board;
	int taken = lj_route_taken(board, state->prefer);
	struct jump_card route = state->routes[taken].card;

	board->distance += route.distance;
	lj_lose_population(turn, route.cost + extra_cost);
	TELL_ALL(turn, "lastjump.event.jumped", lj_route_argument(turn->arena, route),
		 ARG_NUMBER("number", taken + 1), ARG_NUMBER("distance", board->distance),
		 ARG_NUMBER("goal", board->settings.goal),
		 ARG_NUMBER("population", board->population));
	if (lj_fighter_count(board))
		TELL_ALL(turn, "lastjump.event.outran", ARG_NUMBER("n", lj_fighter_count(board)));
	memset(state->routes, 0, sizeof state->routes);
	memset(board->fighters, 0, sizeof board->fighters);
	board->routes = 0;
	state->prefer = 0;
	board->prep = 1;
	refill_jump_cards(turn);
}

static void burn_fuses(struct plot *plot)
{
	for (enum place room = 0; room < ROOMS; room++) {
		memmove(plot->bombs[room], plot->bombs[room] + 1, MAX_FUSE * sizeof(int));
		plot->bombs[room][MAX_FUSE] = 0;
	}
}

/* L23 */
static void post_guard(struct lj_turn *turn, enum place room)
{
	struct lj_board *board = turn->board;
	set_t evicted = lj_seats_at(board, room) & ~lj_title_holders(board);

	board->guard = room;
	lj_record(turn, room, WAS_GUARDED, 0, 0);
	TELL_ALL(turn, "lastjump.event.guard-posted", lj_place_argument(turn->arena, room));
	if (!evicted)
		return;
	lj_move(turn, evicted, CORRIDORS);
	lj_record(turn, room, WERE_EVICTED, evicted, 0);
	TELL_ALL(turn, "lastjump.event.evicted", ARG_SET("seats", evicted));
}

static void change_guard(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	enum place ordered = board->next_guard, posted = NOWHERE;

	if (board->next_guard_by == board->admiral)
		posted = ordered;
	if (board->guard != NOWHERE && board->guard != posted)
		TELL_ALL(turn, "lastjump.event.guard-ended",
			 lj_place_argument(turn->arena, board->guard));
	board->guard = board->next_guard = NOWHERE;
	board->next_guard_by = 0;
	if (posted != NOWHERE)
		post_guard(turn, posted);
	else if (ordered != NOWHERE)
		TELL_ALL(turn, "lastjump.event.guard-void",
			 lj_place_argument(turn->arena, ordered));
}

static void enact_bans(struct lj_turn *turn)
{
	if (!turn->board->bans_change)
		return;
	turn->board->bans = turn->board->next_bans;
	turn->board->bans_change = false;
	TELL_ALL(turn, "lastjump.event.bans-enacted");
}

static void draw_skill_cards(struct lj_turn *turn)
{
	set_t patients = lj_seats_at(turn->board, SICKBAY);

	if (patients)
		TELL_ALL(turn, "lastjump.event.no-draw", ARG_SET("seats", patients));
	FOR_EACH_SEAT (seat, turn->seats) {
		if (lj_among(patients, seat))
			continue;

		struct stream stream = stream_of_seat(turn, "dawn", seat);
		enum colour own = (enum colour)lj_class_of(seat);
		const enum colour drawn[] = {own, own, WHITE, stream_below(&stream, COLOURS)};
		struct cards cards = {0};

		for (size_t i = 0; i < COUNT_OF(drawn); i++)
			cards.of[drawn[i]]++;
		TELL(turn, AUDIENCE_OF(seat), "lastjump.event.drew", ARG_SEAT("seat", seat),
		     lj_cards_argument(turn->arena, cards));
		lj_gain(turn, seat, drawn, COUNT_OF(drawn));
	}
}

/* L11 */
void lj_dawn(struct lj_turn *turn)
{
	turn->board->day++;
	turn->board->phase = PHASE_ACTION;
	burn_fuses(&turn->state->plot);
	TELL_ALL(turn, "lastjump.event.dawn", ARG_NUMBER("day", turn->board->day));
	change_guard(turn);
	enact_bans(turn);
	draw_skill_cards(turn);
}
