#include "games/lastjump/fact_values.h"

#include "games/orders.h"

#define MOST_IN_A_VOTE (MAX_CREW * HAND_LIMIT + MAX_DESTINY)

/* Takes one of two words, and says whether it was the first. */
static bool take_either(struct words *words, const char *first, const char *second, bool *is_first)
{
	*is_first = lj_take_word(words, first);
	return *is_first || lj_take_word(words, second);
}

static bool take_by_colour(struct words *words, int least, int most, struct cards *cards)
{
	for (enum colour colour = 0; colour < COLOURS; colour++)
		if (!lj_take_number(words, 0, most, &cards->of[colour]))
			return false;
	return lj_cards_count(*cards) >= least && lj_cards_count(*cards) <= most;
}

static bool take_jump_card(struct words *words, struct jump_card *card)
{
	for (int i = 0; i < JUMP_CARD_KINDS; i++) {
		*card = lj_jump_cards[i];
		if (lj_take_word(words, (char[]){'0' + card->distance, '/', '0' + card->cost, 0}))
			return true;
	}
	return false;
}

static bool take_crisis(struct words *words, int *card)
{
	for (*card = 0; *card < CRISES; ++*card)
		if (lj_take_word(words, lj_crises[*card].term.word))
			return true;
	return false;
}

static bool take_bans(struct words *words, struct bans *bans)
{
	bans->count = 0;
	if (lj_take_word(words, "none"))
		return true;
	do {
		if (bans->count == MAX_BANS || !lj_take_ban(words, &bans->items[bans->count++]))
			return false;
	} while (lj_take_word(words, "|"));
	return true;
}

static bool read_phase(const struct reading *fact)
{
	bool action, playing = take_either(fact->value, "action", "crisis", &action);

	fact->board->phase = !playing ? PHASE_OVER : action ? PHASE_ACTION : PHASE_CRISIS;
	return playing || lj_take_word(fact->value, "over");
}

static bool read_winners(const struct reading *fact)
{
	fact->board->winners = lj_take_seats(fact->value);
	return fact->board->winners;
}

static bool read_day(const struct reading *fact)
{
	return lj_take_number(fact->value, 1, fact->board->settings.days, &fact->board->day);
}

static bool read_population(const struct reading *fact)
{
	return lj_take_number(fact->value, 0, MAX_TRACK, &fact->board->population);
}

/* The last jump may overshoot the goal. */
static bool read_distance(const struct reading *fact)
{
	return lj_take_number(fact->value, 0, 2 * MAX_TRACK, &fact->board->distance);
}

static bool read_prep(const struct reading *fact)
{
	return lj_take_number(fact->value, 1, FULL_PREP, &fact->board->prep);
}

static bool read_calibration(const struct reading *fact)
{
	return lj_take_number(fact->value, 0, FULL_CALIBRATION - 1, &fact->board->calibration);
}

static bool read_boost(const struct reading *fact)
{
	fact->board->boost = true;
	return lj_take_word(fact->value, "yes");
}

static bool read_fighters(const struct reading *fact)
{
	for (int threat = 0; threat < THREATS; threat++)
		if (!lj_take_number(fact->value, 0, MAX_TRACK, &fact->board->fighters[threat]))
			return false;
	return true;
}

static bool skip_rest(const struct reading *fact)
{
	fact->value->next = fact->value->list.count;
	return true;
}

/* Derived for one who sees every route, and news to anyone else. */
static bool read_routes(const struct reading *fact)
{
	if (fact->view->viewer == VIEWER_GM)
		return skip_rest(fact);
	return lj_take_number(fact->value, 0, MAX_ROUTES, &fact->board->routes);
}

static bool read_president(const struct reading *fact)
{
	return lj_take_seat(fact->value, &fact->board->president);
}

static bool read_admiral(const struct reading *fact)
{
	return lj_take_seat(fact->value, &fact->board->admiral);
}

static bool read_at(const struct reading *fact)
{
	return lj_take_place(fact->value, PLACES, &fact->board->at[fact->seat]);
}

static bool read_shown(const struct reading *fact)
{
	return take_by_colour(fact->value, RELEASE_PRICE, RELEASE_PRICE,
			      &fact->board->shown[fact->seat]);
}

static bool read_defence(const struct reading *fact)
{
	return lj_take_defence(fact->value, &fact->board->defence);
}

static bool read_destroyed(const struct reading *fact)
{
	fact->board->destroyed[fact->room] = true;
	return lj_take_word(fact->value, "yes");
}

static bool read_swept(const struct reading *fact)
{
	bool found, readable = take_either(fact->value, "found", "clear", &found);

	fact->board->swept[fact->room] = found ? SWEEP_FOUND : SWEEP_CLEAR;
	return readable;
}

static bool read_guard(const struct reading *fact)
{
	return lj_take_place(fact->value, ROOMS, &fact->board->guard);
}

static bool read_next_guard(const struct reading *fact)
{
	return lj_take_place(fact->value, ROOMS, &fact->board->next_guard) &&
	       lj_take_word(fact->value, "by") &&
	       lj_take_seat(fact->value, &fact->board->next_guard_by);
}

static bool read_bans(const struct reading *fact)
{
	return take_bans(fact->value, &fact->board->bans);
}

static bool read_next_bans(const struct reading *fact)
{
	fact->board->bans_change = true;
	return take_bans(fact->value, &fact->board->next_bans);
}

static bool read_crisis(const struct reading *fact)
{
	int card;

	if (!take_crisis(fact->value, &card))
		return false;
	fact->board->crisis = &lj_crises[card];
	return true;
}

static bool read_vote(const struct reading *fact)
{
	struct motion *motion = &fact->board->motions[fact->seat];
	bool run;

	*motion = (struct motion){.open = true};
	return take_either(fact->value, "run", "accuse", &run) &&
	       (run || lj_take_seat(fact->value, &motion->accused)) &&
	       lj_take_two_colours(fact->value, motion->colours);
}

static bool read_outcome(const struct reading *fact)
{
	struct count *count = &fact->board->counts[fact->vote];

	count->held = true;
	return take_either(fact->value, "passed", "failed", &count->passed);
}

static bool read_played(const struct reading *fact)
{
	return lj_take_number(fact->value, 1, HAND_LIMIT,
			      &fact->board->counts[fact->vote].played[fact->seat]);
}

static bool read_tally(const struct reading *fact)
{
	struct count *count = &fact->board->counts[fact->vote];

	count->tallied = true;
	return take_by_colour(fact->value, 0, MOST_IN_A_VOTE, &count->tally);
}

static bool read_route(const struct reading *fact)
{
	struct route *route = &fact->view->routes[fact->number - 1];

	if (fact->board->routes < fact->number)
		fact->board->routes = fact->number;
	return take_jump_card(fact->value, &route->card) && lj_take_word(fact->value, "by") &&
	       lj_take_seat(fact->value, &route->loader);
}

static bool read_prefer(const struct reading *fact)
{
	return lj_take_number(fact->value, 1, MAX_ROUTES, &fact->view->prefer);
}

static bool read_hand(const struct reading *fact)
{
	fact->view->known_holdings |= AUDIENCE_OF(fact->seat);
	return take_by_colour(fact->value, 0, HAND_LIMIT, &fact->view->holdings[fact->seat].hand);
}

static bool read_jump_cards(const struct reading *fact)
{
	struct holding *holding = &fact->view->holdings[fact->seat];
	struct jump_card card;

	holding->jump_cards.count = 0;
	while (holding->jump_cards.count < JUMP_CARDS_HELD && take_jump_card(fact->value, &card))
		holding->jump_cards.items[holding->jump_cards.count++] = card;
	return holding->jump_cards.count || lj_take_word(fact->value, "none");
}

static bool read_sheet(const struct reading *fact)
{
	struct refusal refusal;

	return lj_sheet_read(fact->arena, fact->board->settings.seats,
			     orders_split(fact->arena, fact->text),
			     &fact->view->holdings[fact->seat].sheet, &refusal) &&
	       skip_rest(fact);
}

static bool read_loyalty(const struct reading *fact)
{
	bool cyborg, readable = take_either(fact->value, "cyborg", "human", &cyborg);

	fact->view->known_loyalties |= AUDIENCE_OF(fact->seat);
	fact->view->plot.cyborgs &= ~AUDIENCE_OF(fact->seat);
	if (cyborg)
		fact->view->plot.cyborgs |= AUDIENCE_OF(fact->seat);
	return readable;
}

static bool read_bombs_left(const struct reading *fact)
{
	return lj_take_number(fact->value, 0, MAX_BOMBS, &fact->view->plot.bombs_left[fact->seat]);
}

static bool read_bombs_laid(const struct reading *fact)
{
	int today = fact->board->day;

	for (int due; lj_take_number(fact->value, today, today + MAX_FUSE, &due);)
		fact->view->plot.bombs[fact->room][due - today]++;
	return true;
}

static bool read_deck(const struct reading *fact)
{
	struct deck *deck = &fact->view->deck;
	bool seen[CRISES] = {0};

	fact->view->knows_deck = true;
	deck->count = 0;
	for (int card; take_crisis(fact->value, &card); seen[card] = true) {
		if (seen[card])
			return false;
		deck->items[deck->count++] = card;
	}
	return deck->count || lj_take_word(fact->value, "none");
}

static bool read_timeline(const struct reading *fact)
{
	struct entry entry = {fact->number, fact->room};

	do {
		if (!lj_take_entry(fact->value, &entry))
			return false;
		lj_timeline_add(fact->arena, &fact->view->timeline, entry);
	} while (lj_take_word(fact->value, "|"));
	return true;
}

const struct fact_kind lj_fact_kinds[] = {
	{"phase", KEY_PLAIN, IN_EVERY_VIEW, read_phase, "lastjump.form.phase"},
	{"winners", KEY_PLAIN, WHEN_SO, read_winners, "lastjump.form.winners"},
	{"day", KEY_PLAIN, IN_EVERY_VIEW, read_day, "lastjump.form.day"},
	{"population", KEY_PLAIN, IN_EVERY_VIEW, read_population, "lastjump.form.track"},
	{"distance", KEY_PLAIN, IN_EVERY_VIEW, read_distance, "lastjump.form.track"},
	{"prep", KEY_PLAIN, IN_EVERY_VIEW, read_prep, "lastjump.form.prep"},
	{"calibration", KEY_PLAIN, IN_EVERY_VIEW, read_calibration, "lastjump.form.calibration"},
	{"boost", KEY_PLAIN, WHEN_SO, read_boost, "lastjump.form.boost"},
	{"fighters", KEY_PLAIN, IN_EVERY_VIEW, read_fighters, "lastjump.form.fighters"},
	{"routes", KEY_PLAIN, WHEN_SO, read_routes, "lastjump.form.derived"},
	{"president", KEY_PLAIN, IN_EVERY_VIEW, read_president, "lastjump.form.title"},
	{"admiral", KEY_PLAIN, IN_EVERY_VIEW, read_admiral, "lastjump.form.title"},
	{"at", KEY_SEAT, IN_EVERY_VIEW, read_at, "lastjump.form.at"},
	{"shown", KEY_SEAT, WHEN_SO, read_shown, "lastjump.form.shown"},
	{"defence", KEY_PLAIN, IN_EVERY_VIEW, read_defence, "lastjump.form.defence"},
	{"destroyed", KEY_ROOM, WHEN_SO, read_destroyed, "lastjump.form.destroyed"},
	{"swept", KEY_ROOM, WHEN_SO, read_swept, "lastjump.form.swept"},
	{"guard", KEY_PLAIN, WHEN_SO, read_guard, "lastjump.form.guard"},
	{"guard-next", KEY_PLAIN, WHEN_SO, read_next_guard, "lastjump.form.guard-next"},
	{"bans", KEY_PLAIN, IN_EVERY_VIEW, read_bans, "lastjump.form.bans"},
	{"bans-next", KEY_PLAIN, WHEN_SO, read_next_bans, "lastjump.form.bans"},
	{"crisis", KEY_PLAIN, WHEN_SO, read_crisis, "lastjump.form.crisis"},
	{"vote", KEY_SEAT, WHEN_SO, read_vote, "lastjump.form.vote"},
	{"outcome", KEY_VOTE, WHEN_SO, read_outcome, "lastjump.form.outcome"},
	{"played", KEY_VOTE_SEAT, WHEN_SO, read_played, "lastjump.form.played"},
	{"tally", KEY_VOTE, WHEN_SO, read_tally, "lastjump.form.tally"},
	{"route", KEY_ROUTE, WHEN_SO, read_route, "lastjump.form.route"},
	{"prefer", KEY_PLAIN, WHEN_SO, read_prefer, "lastjump.form.prefer"},
	{"hand", KEY_SEAT, IN_THE_STATE, read_hand, "lastjump.form.hand"},
	{"handsize", KEY_SEAT, WHEN_SO, skip_rest, "lastjump.form.derived"},
	{"jumpcards", KEY_SEAT, IN_THE_STATE, read_jump_cards, "lastjump.form.jumpcards"},
	{"sheet", KEY_SEAT, WHEN_SO, read_sheet, "lastjump.form.sheet"},
	{"loyalty", KEY_SEAT, IN_THE_STATE, read_loyalty, "lastjump.form.loyalty"},
	{"bombs", KEY_SEAT, WHEN_SO, read_bombs_left, "lastjump.form.bombs"},
	{"bomb", KEY_ROOM, WHEN_SO, read_bombs_laid, "lastjump.form.bomb"},
	{"deck", KEY_PLAIN, IN_THE_STATE, read_deck, "lastjump.form.deck"},
	{"timeline", KEY_ROOM_DAY, WHEN_SO, read_timeline, "lastjump.form.timeline"},
	{0},
};
