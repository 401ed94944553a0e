/* Whom a bot suspects, and its choices that do not depend on the phase. */
#include "games/lastjump/bot/bot.h"

/* Who stood in the room while the bomb of this entry could have been laid. */
static set_t possible_miners(struct timeline timeline, const struct entry *blast)
{
	set_t seats = 0, that_day = 0;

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
static void weigh_evidence(struct bot *bot)
{
	FOR_EACH (entry, bot->view->timeline) {
		set_t blamed = 0;

		if (entry->what == EXPLODED || entry->what == SWEPT_BOMBS)
			blamed = possible_miners(bot->view->timeline, entry);
		if (!bot->cyborg)
			blamed &= ~ONLY(bot->seat);
		FOR_EACH_SEAT (seat, bot->board->settings.seats)
			if (lj_among(blamed, seat))
				bot->suspicion[seat] += WHOLE_BLAME / lj_headcount(blamed);
	}
}

static void choose_route(struct bot *bot)
{
	const struct route *routes = bot->view->routes;

	if (bot->seat != bot->board->admiral || bot->board->routes < MAX_ROUTES)
		return;

	bool second_is_better = lj_route_worth(bot->board, routes[1].card) >
				lj_route_worth(bot->board, routes[0].card);
	int wanted = second_is_better != bot->cyborg ? 2 : 1;

	if (wanted != (bot->view->prefer ? bot->view->prefer : 1))
		TRY(bot, PREFER, wanted);
}

struct strings lj_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random)
{
	const struct lj_view *view = lj_view_of(opaque);
	const struct lj_board *board = &view->board;
	seat_t seat = view->viewer;
	struct bot bot = {arena, view, board, bot_random, seat, lj_among(view->plot.cyborgs, seat)};

	if (!viewer_is_seat(seat) || board->phase == PHASE_OVER)
		return (struct strings){0};
	weigh_evidence(&bot);
	if (board->at[seat] == BRIG && board->phase == PHASE_ACTION)
		TRY(&bot, RELEASE,
		    .cards = lj_cards_spare(view->holdings[seat].hand, RELEASE_PRICE));
	if (board->phase == PHASE_ACTION)
		lj_plan_action(&bot);
	else
		lj_plan_votes(&bot);
	choose_route(&bot);
	if (!bot.sheet.count)
		TRY(&bot, PASS);
	return lj_sheet_spell(arena, bot.sheet);
}
