/* A bot in the crisis phase. */
#include "games/lastjump/bot.h"

static void play(struct mind *mind, int vote, bool in_favour, int count)
{
	struct cards hand = lj_cards_left(mind), helpful = lj_cards_for(mind->board, vote, hand);

	if (mind->board->at[mind->seat] == BRIG && count > 1)
		count = 1;

	struct cards cards =
		lj_cards_spare(in_favour ? helpful : lj_cards_minus(hand, helpful), count);

	if (lj_cards_count(cards))
		TRY(mind, PLAY, .vote = vote, .cards = cards);
}

/* Roughly how many helpful cards a seat gathers, from what everyone knows of its class. */
static int means_of(const struct board *board, seat_t seat)
{
	struct cards income = {{2, 2, 1, 4}};

	income.of[lj_class_of(seat)] += 4;
	return board->at[seat] == BRIG ? 0
				       : lj_cards_count(lj_cards_for(board, CRISIS_VOTE, income));
}

/* This seat's part of the crisis, if every human gives by their means and allows for sabotage. */
static int fair_share(const struct mind *mind)
{
	const struct board *board = mind->board;
	const struct settings *settings = &board->settings;
	int needed = lj_vote_difficulty(board, CRISIS_VOTE) + 4 + 3 * settings->cyborgs;
	int all_means = 1;

	FOR_EACH_SEAT (seat, settings->seats)
		all_means += means_of(board, seat);
	all_means *= settings->seats - settings->cyborgs;
	return (needed * means_of(board, mind->seat) * settings->seats + all_means - 1) / all_means;
}

/* Some failures cost less than the cards would, and on the first day there are too few to pass. */
static bool worth_fighting(const struct board *board)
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

static void help_with_crisis(struct mind *mind)
{
	int surplus = lj_cards_count(lj_cards_left(mind)) - LOAD_HAND_LIMIT;
	int share = worth_fighting(mind->board) ? fair_share(mind) : 0;

	if (mind->board->at[mind->seat] != BRIG)
		play(mind, CRISIS_VOTE, true, share > surplus ? share : surplus);
}

/* For cover a cyborg puts in about as many cards as a human would, and sometimes good ones. */
static void spoil_crisis(struct mind *mind)
{
	const struct board *board = mind->board;
	bool deadly = board->crisis->penalty == PENALTY_POPULATION &&
		      board->crisis->amount + 2 >= board->population;

	if (board->at[mind->seat] == BRIG || !worth_fighting(board))
		return;
	if (deadly)
		play(mind, CRISIS_VOTE, false, HAND_LIMIT);
	else if (lj_works(board, INFO) && lj_by_whim(mind, 25))
		play(mind, CRISIS_VOTE, true, 1);
	else
		play(mind, CRISIS_VOTE, false, fair_share(mind) + (int)stream_below(mind->whim, 3));
}

static void judge_motion(struct mind *mind, seat_t opener)
{
	seat_t accused = mind->board->motions[opener].accused;
	audience_t cyborgs = mind->view->plot.cyborgs;
	bool distrusted = !accused && !mind->cyborg && mind->suspicion[opener] >= SUSPECT;

	if (opener == mind->seat)
		play(mind, opener, true, lj_vote_difficulty(mind->board, opener) + 1);
	else if (accused == mind->seat || distrusted)
		play(mind, opener, false, 2);
	else if (mind->cyborg)
		play(mind, opener, lj_among(cyborgs, accused ? accused : opener) == !accused, 1);
	else if (accused && lj_by_whim(mind, 50))
		play(mind, opener, mind->suspicion[accused] >= SUSPECT, 1);
}

void lj_plan_votes(struct mind *mind)
{
	FOR_EACH_SEAT (seat, mind->board->settings.seats) {
		bool foe = mind->cyborg ? !lj_among(mind->view->plot.cyborgs, seat)
					: mind->suspicion[seat] >= SUSPECT;

		if (lj_vote_is_open(mind->board, seat))
			judge_motion(mind, seat);
		if (foe && lj_is_trespassing(mind->board, seat))
			TRY(mind, ARREST, .seat = seat);
	}
	if (mind->cyborg)
		spoil_crisis(mind);
	else
		help_with_crisis(mind);
}
