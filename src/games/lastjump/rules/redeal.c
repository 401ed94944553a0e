/*
 * Changes what the rulebook hides from one viewer. This file reads "Who knows what" afresh and
 * shares no judgement with knowledge.c; it asks for a view only to have a bot write another
 * seat's new sheet.
 */
#include "games/lastjump/rules/state.h"

struct dealer {
	struct arena *arena;
	struct lj_state *state;
	const struct lj_board *board;
	viewer_t viewer;
	bool quiet;
	struct stream *stream;
};

static int below(const struct dealer *dealer, int bound)
{
	return (int)stream_below(dealer->stream, bound);
}

static struct cards random_cards(const struct dealer *dealer, int count)
{
	struct cards cards = {0};

	while (count-- > 0)
		cards.of[below(dealer, COLOURS)]++;
	return cards;
}

static void strike_out(struct lj_sheet *sheet, enum verb verb)
{
	size_t kept = 0;

	FOR_EACH (order, *sheet)
		if (order->verb != verb)
			sheet->items[kept++] = *order;
	sheet->count = kept;
}

static void write_in(const struct dealer *dealer, struct lj_sheet *sheet, struct lj_order order)
{
	strike_out(sheet, PASS);
	PUSH(dealer->arena, *sheet, order);
}

static bool anyone_orders(const struct dealer *dealer, enum verb verb, enum place room)
{
	FOR_EACH_SEAT (seat, dealer->board->settings.seats) {
		struct lj_sheet sheet = dealer->state->holdings[seat].sheet;

		if (lj_sheet_find(sheet, verb) &&
		    lj_destination(dealer->board, seat, sheet) == room)
			return true;
	}
	return false;
}

/* A jump shows the route taken, and so betrays the admiral's preference too. */
static bool jump_must_stay(const struct dealer *dealer)
{
	if (dealer->board->phase == PHASE_CRISIS)
		return dealer->quiet && dealer->board->prep == FULL_PREP;
	return dealer->quiet && anyone_orders(dealer, JUMP, BRIDGE);
}

/* A new admiral sees the routes. */
static bool admiral_may_fall(const struct dealer *dealer)
{
	const struct lj_board *board = dealer->board;
	bool in_danger =
		board->at[board->admiral] == BRIG || lj_is_trespassing(board, board->admiral);

	FOR_EACH_SEAT (seat, board->settings.seats)
		in_danger |= board->motions[seat].accused == board->admiral;
	return in_danger && board->phase == PHASE_CRISIS;
}

static void redeal_bombs(const struct dealer *dealer)
{
	for (enum place room = 0; room < ROOMS; room++) {
		int *bombs = dealer->state->plot.bombs[room];
		bool was_due = bombs[0] > 0, had_later = false;

		for (int fuse = 1; fuse <= MAX_FUSE; fuse++) {
			had_later |= bombs[fuse] > 0;
			bombs[fuse] = below(dealer, 4) == 0;
		}
		if (dealer->board->phase == PHASE_CRISIS)
			continue;
		bombs[0] = below(dealer, 4) == 0;
		if (!dealer->quiet)
			continue;

		/* An explosion or a sweep shows whether there were bombs, and nothing more. */
		if (lj_works(dealer->board, room))
			bombs[0] = was_due ? 1 + below(dealer, 2) : 0;
		if (anyone_orders(dealer, SWEEP, room)) {
			for (int fuse = 1; fuse <= MAX_FUSE; fuse++)
				bombs[fuse] *= had_later;
			bombs[1 + below(dealer, MAX_FUSE)] += had_later;
		}
	}
}

static void redeal_past_mines(const struct dealer *dealer)
{
	struct timeline old = dealer->state->timeline, *timeline = &dealer->state->timeline;

	*timeline = (struct timeline){0};
	FOR_EACH (entry, old) {
		set_t miners = entry->seats & dealer->state->plot.cyborgs;

		if (entry->what != MINED)
			lj_timeline_add(dealer->arena, timeline, *entry);
		if (entry->what == WERE_HERE && miners && below(dealer, 2))
			lj_timeline_add(dealer->arena, timeline,
					(struct entry){entry->day, entry->room, MINED, miners,
						       entry->day + 1 + below(dealer, MAX_FUSE)});
	}
}

static void redeal_plot(const struct dealer *dealer)
{
	const struct settings *settings = &dealer->board->settings;
	struct plot *plot = &dealer->state->plot;

	plot->cyborgs = lj_draw_cyborgs(
		settings, lj_whole_crew(settings->seats) & ~ONLY(dealer->viewer), dealer->stream);
	FOR_EACH_SEAT (seat, settings->seats) {
		struct lj_sheet *sheet = &dealer->state->holdings[seat].sheet;

		plot->bombs_left[seat] =
			lj_among(plot->cyborgs, seat) ? below(dealer, settings->bombs + 1) : 0;
		strike_out(sheet, MINE);
		if (plot->bombs_left[seat] && dealer->board->phase == PHASE_ACTION &&
		    lj_works(dealer->board, lj_destination(dealer->board, seat, *sheet)) &&
		    below(dealer, 2))
			write_in(dealer, sheet,
				 (struct lj_order){MINE, 1 + below(dealer, MAX_FUSE)});
	}
	redeal_bombs(dealer);
	redeal_past_mines(dealer);
}

static void redeal_routes(const struct dealer *dealer)
{
	struct lj_state *state = dealer->state;
	struct lj_sheet *admirals = &state->holdings[dealer->board->admiral].sheet;

	if (dealer->viewer == dealer->board->admiral || jump_must_stay(dealer))
		return;
	state->prefer = below(dealer, MAX_ROUTES + 1);
	strike_out(admirals, PREFER);
	if (below(dealer, 2))
		write_in(dealer, admirals,
			 (struct lj_order){PREFER, 1 + below(dealer, MAX_ROUTES)});
	if (dealer->quiet && admiral_may_fall(dealer))
		return;
	for (int i = 0; i < dealer->board->routes; i++)
		if (state->routes[i].loader != dealer->viewer)
			state->routes[i].card = lj_draw_jump_card(dealer->stream);
}

static void redeal_deck(const struct dealer *dealer)
{
	struct deck *deck = &dealer->state->deck, fresh = lj_shuffled_deck(dealer->stream);
	int length = below(dealer, CRISES + 1);

	if (!dealer->quiet || dealer->board->phase == PHASE_CRISIS) {
		*deck = fresh;
		deck->count = length;
	} else if (deck->count) {
		/* The top card is about to be turned. */
		deck->count = 1;
		FOR_EACH (card, fresh)
			if (*card != deck->items[0] && deck->count < length)
				deck->items[deck->count++] = *card;
	}
}

/* Other colours that count the same way in the vote. */
static struct cards recolour(const struct dealer *dealer, int vote, struct cards cards)
{
	const enum colour *in_favour = lj_vote_colours(dealer->board, vote);
	int helping = lj_cards_count(lj_cards_for(dealer->board, vote, cards));
	struct cards other = {0};

	while (lj_cards_count(other) < lj_cards_count(cards)) {
		enum colour colour = below(dealer, COLOURS);
		bool helps = colour == in_favour[0] || colour == in_favour[1];

		other.of[colour] += helps == (lj_cards_count(other) < helping);
	}
	return other;
}

/* Changes the parts of a sheet that resolving it does not show to the viewer. */
static void disguise_sheet(const struct dealer *dealer, struct lj_sheet *sheet)
{
	FOR_EACH (order, *sheet) {
		if (order->verb == RELEASE && !order->openly)
			order->cards = random_cards(dealer, RELEASE_PRICE);
		if (order->verb == PLAY && !lj_works(dealer->board, INFO))
			order->cards = recolour(dealer, order->vote, order->cards);
		if (order->verb == GIVE && order->seat != dealer->viewer) {
			order->colours[0] = below(dealer, COLOURS);
			order->number = 1 + below(dealer, HAND_LIMIT - RELEASE_PRICE - 1);
		}
	}
	strike_out(sheet, PASS);
	if (!sheet->count && below(dealer, 2))
		write_in(dealer, sheet, (struct lj_order){PASS});
}

/* Deals any cards with which the seat's sheet stays legal. */
static void redeal_cards(const struct dealer *dealer, seat_t seat)
{
	struct holding *holding = &dealer->state->holdings[seat];
	const struct lj_order *load = lj_sheet_find(holding->sheet, LOAD);
	struct cards cost = lj_sheet_cost(seat, holding->sheet);
	int most = load && !lj_sheet_find(holding->sheet, RELEASE) ? LOAD_HAND_LIMIT : HAND_LIMIT;
	bool load_shows = dealer->viewer == dealer->board->admiral || jump_must_stay(dealer);

	holding->hand = lj_cards_plus(
		cost, random_cards(dealer, below(dealer, most - lj_cards_count(cost) + 1)));
	if (!load)
		holding->jump_cards.count = below(dealer, JUMP_CARDS_HELD + 1);
	for (int i = 0; i < holding->jump_cards.count; i++)
		if (!load || !load_shows || i != load->number - 1)
			holding->jump_cards.items[i] = lj_draw_jump_card(dealer->stream);
}

static void redeal_holding(const struct dealer *dealer, seat_t seat)
{
	struct lj_sheet *sheet = &dealer->state->holdings[seat].sheet;
	struct refusal refusal;

	if (dealer->quiet)
		disguise_sheet(dealer, sheet);
	else
		*sheet = (struct lj_sheet){0};
	redeal_cards(dealer, seat);
	if (dealer->quiet || below(dealer, 4) == 0)
		return;

	const struct lj_view *theirs = lj_view_for(dealer->arena, dealer->state, seat);
	struct strings orders =
		lj_bot(dealer->arena, (const struct game_view *)theirs, dealer->stream);

	if (!lj_check(dealer->arena, theirs, orders, sheet, &refusal))
		*sheet = (struct lj_sheet){0};
}

void lj_redeal(struct arena *arena, struct lj_state *state, viewer_t viewer, enum redeal what,
	       struct stream *stream)
{
	struct dealer dealer = {arena, state, &state->board, viewer, what == REDEAL_QUIET, stream};

	if (viewer == VIEWER_GM || state->board.phase == PHASE_OVER)
		return;
	if (!lj_among(state->plot.cyborgs, viewer))
		redeal_plot(&dealer);
	redeal_routes(&dealer);
	redeal_deck(&dealer);
	FOR_EACH_SEAT (seat, state->board.settings.seats)
		if (seat != viewer)
			redeal_holding(&dealer, seat);
}
