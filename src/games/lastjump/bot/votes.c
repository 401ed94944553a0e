/* A bot in the crisis phase. */
#include "games/lastjump/bot/bot.h"

static void play(struct bot *bot, int vote, bool in_favour, int count)
{
	struct cards hand = lj_cards_left(bot), helpful = lj_cards_for(bot->board, vote, hand);

	if (bot->board->at[bot->seat] == BRIG && count > 1)
		count = 1;

	struct cards cards =
		lj_cards_spare(in_favour ? helpful : lj_cards_minus(hand, helpful), count);

	if (lj_cards_count(cards))
		TRY(bot, PLAY, .vote = vote, .cards = cards);
}

/* Roughly how many helpful cards a seat gathers, from what everyone knows of its class. */
static int means_of(const struct lj_board *board, seat_t seat)
{
	struct cards income = {{2, 2, 1, 4}};

	income.of[lj_class_of(seat)] += 4;
	return board->at[seat] == BRIG ? 0
				       : lj_cards_count(lj_cards_for(board, CRISIS_VOTE, income));
}

/* This seat's part of the crisis, if every human gives by their means and allows for sabotage. */
static int fair_share(const struct bot *bot)
{
	const struct lj_board *board = bot->board;
	const struct settings *settings = &board->settings;
	int needed = lj_vote_difficulty(board, CRISIS_VOTE) + 4 + 3 * settings->cyborgs;
	int all_means = 1;

	FOR_EACH_SEAT (seat, settings->seats)
		all_means += means_of(board, seat);
	all_means *= settings->seats - settings->cyborgs;
	return (needed * means_of(board, bot->seat) * settings->seats + all_means - 1) / all_means;
}

/* Some failures cost less than the cards would, and on the first day there are too few to pass. */
static bool worth_fighting(const struct lj_board *board)
{
	const struct crisis *crisis = board->crisis;
	int humans = board->settings.seats - board->settings.cyborgs;

	if (crisis->penalty == PENALTY_POPULATION && crisis->amount >= board->population)
		return true;
	if (board->day == 1 && lj_vote_difficulty(board, CRISIS_VOTE) > 3 * humans)
		return false;
	if (crisis->penalty == PENALTY_WRECK)
		return lj_works(board, crisis->amount) && crisis->amount != SYSTEMS;
	return crisis->penalty != PENALTY_FIGHTERS &&
	       (crisis->penalty != PENALTY_DRIFT || board->prep > 1);
}

static void help_with_crisis(struct bot *bot)
{
	int surplus = lj_cards_count(lj_cards_left(bot)) - LOAD_HAND_LIMIT;
	int share = worth_fighting(bot->board) ? fair_share(bot) : 0;

	if (bot->board->at[bot->seat] != BRIG)
		play(bot, CRISIS_VOTE, true, share > surplus ? share : surplus);
}

/* For cover a cyborg puts in about as many cards as a human would, and sometimes good ones. */
static void spoil_crisis(struct bot *bot)
{
	const struct lj_board *board = bot->board;
	bool deadly = board->crisis->penalty == PENALTY_POPULATION &&
		      board->crisis->amount + 2 >= board->population;

	if (board->at[bot->seat] == BRIG || !worth_fighting(board))
		return;
	if (deadly)
		play(bot, CRISIS_VOTE, false, HAND_LIMIT);
	else if (lj_works(board, INFO) && lj_at_random(bot, 25))
		play(bot, CRISIS_VOTE, true, 1);
	else
		play(bot, CRISIS_VOTE, false,
		     fair_share(bot) + (int)stream_below(bot->bot_random, 3));
}

static void judge_motion(struct bot *bot, seat_t opener)
{
	seat_t accused = bot->board->motions[opener].accused;
	set_t cyborgs = bot->view->plot.cyborgs;
	bool distrusted = !accused && !bot->cyborg && bot->suspicion[opener] >= SUSPECT;

	if (opener == bot->seat)
		play(bot, opener, true, lj_vote_difficulty(bot->board, opener) + 1);
	else if (accused == bot->seat || distrusted)
		play(bot, opener, false, 2);
	else if (bot->cyborg)
		play(bot, opener, lj_among(cyborgs, accused ? accused : opener) == !accused, 1);
	else if (accused && lj_at_random(bot, 50))
		play(bot, opener, bot->suspicion[accused] >= SUSPECT, 1);
}

void lj_plan_votes(struct bot *bot)
{
	FOR_EACH_SEAT (seat, bot->board->settings.seats) {
		bool foe = bot->cyborg ? !lj_among(bot->view->plot.cyborgs, seat)
				       : bot->suspicion[seat] >= SUSPECT;

		if (lj_vote_is_open(bot->board, seat))
			judge_motion(bot, seat);
		if (foe && lj_is_trespassing(bot->board, seat))
			TRY(bot, ARREST, .seat = seat);
	}
	if (bot->cyborg)
		spoil_crisis(bot);
	else
		help_with_crisis(bot);
}
