/* What a bot does in either phase, and whom it suspects. */
#include "games/lastjump/bot.h"

/* A route's worth, in population. */
#define DISTANCE_WORTH 3
#define ESCAPE_WORTH 12
#define FATAL_WORTH (-10)

bool lj_by_whim(const struct mind *mind, int percent)
{
	return (int)stream_below(mind->whim, 100) < percent;
}

bool lj_try_orders(struct mind *mind, const struct order *orders, size_t count)
{
	struct sheet longer = lj_sheet_copy(mind->arena, mind->sheet);
	struct refusal refusal;

	for (size_t i = 0; i < count; i++)
		PUSH(mind->arena, longer, orders[i]);
	if (!lj_check_sheet(mind->arena, mind->view, longer, &refusal))
		return false;
	mind->sheet = longer;
	return true;
}

struct cards lj_cards_left(const struct mind *mind)
{
	return lj_cards_minus(mind->view->holdings[mind->seat].hand,
			      lj_sheet_cost(mind->seat, mind->sheet));
}

int lj_route_worth(const struct board *board, struct jump_card card)
{
	int to_go = board->settings.goal - board->distance;

	if (card.cost >= board->population)
		return FATAL_WORTH;
	return (card.distance >= to_go ? ESCAPE_WORTH : DISTANCE_WORTH * card.distance) - card.cost;
}

/* Who stood in the room while the bomb of this entry could have been laid. */
static audience_t possible_miners(struct timeline timeline, const struct entry *blast)
{
	audience_t seats = 0, that_day = 0;

	for (const struct entry *entry = timeline.items; entry < blast; entry++) {
		if (entry->room != blast->room || entry->day == blast->day ||
		    entry->day < blast->day - MAX_FUSE)
			continue;
		if (entry->what == WERE_HERE)
			that_day = entry->seats;
		/* A sweep clears earlier visitors, but mines are laid after it. */
		if (entry->what == SWEPT_CLEAR || entry->what == SWEPT_BOMBS)
			seats = 0;
		seats |= that_day;
	}
	return seats;
}

/* Each bomb's blame is shared among those who could have laid it. */
static void weigh_evidence(struct mind *mind)
{
	FOR_EACH (entry, mind->view->timeline) {
		audience_t blamed = 0;

		if (entry->what == EXPLODED || entry->what == SWEPT_BOMBS)
			blamed = possible_miners(mind->view->timeline, entry);
		if (!mind->cyborg)
			blamed &= ~AUDIENCE_OF(mind->seat);
		FOR_EACH_SEAT (seat, mind->board->settings.seats)
			if (lj_among(blamed, seat))
				mind->suspicion[seat] += WHOLE_BLAME / lj_headcount(blamed);
	}
}

static void choose_route(struct mind *mind)
{
	const struct route *routes = mind->view->routes;

	if (mind->seat != mind->board->admiral || mind->board->routes < MAX_ROUTES)
		return;

	bool second_is_better = lj_route_worth(mind->board, routes[1].card) >
				lj_route_worth(mind->board, routes[0].card);
	int wanted = second_is_better != mind->cyborg ? 2 : 1;

	if (wanted != (mind->view->prefer ? mind->view->prefer : 1))
		TRY(mind, PREFER, wanted);
}

struct strings lj_bot(struct arena *arena, const struct game_view *opaque, struct stream *whim)
{
	const struct lj_view *view = lj_view_of(opaque);
	const struct board *board = &view->board;
	seat_t seat = view->viewer;
	struct mind mind = {arena, view, board, whim, seat, lj_among(view->plot.cyborgs, seat)};

	if (!viewer_is_seat(seat) || board->phase == PHASE_OVER)
		return (struct strings){0};
	weigh_evidence(&mind);
	if (board->at[seat] == BRIG && board->phase == PHASE_ACTION)
		TRY(&mind, RELEASE,
		    .cards = lj_cards_spare(view->holdings[seat].hand, RELEASE_PRICE));
	if (board->phase == PHASE_ACTION)
		lj_plan_action(&mind);
	else
		lj_plan_votes(&mind);
	choose_route(&mind);
	if (!mind.sheet.count)
		TRY(&mind, PASS);
	return lj_sheet_spell(arena, mind.sheet);
}
