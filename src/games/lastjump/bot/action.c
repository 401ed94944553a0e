/* A bot in the action phase: it takes the first of its plans that is both wise and legal. */
#include "games/lastjump/bot/bot.h"

typedef bool plan_t(struct bot *bot);

static bool bomb_due(const struct bot *bot, enum place room)
{
	return bot->view->plot.bombs[room][0] > 0 && lj_works(bot->board, room);
}

static bool act_in(struct bot *bot, enum place room, struct lj_order action)
{
	const struct lj_order orders[] = {{GO, .place = room}, action};
	bool there = bot->board->at[bot->seat] == room;

	if (bomb_due(bot, room) || lj_is_banned(bot->board, bot->seat, room))
		return false;
	return lj_try_orders(bot, orders + there, COUNT_OF(orders) - there);
}

static bool act(struct bot *bot, struct lj_order action)
{
	return act_in(bot, lj_grammar[action.verb].room, action);
}

/* Bots cannot confer, so a job for `hands` seats falls to those whose turn it is today. */
static bool on_duty(const struct bot *bot, int job, int hands)
{
	return (bot->seat + bot->board->day + job) % bot->board->settings.seats < hands;
}

/* The route that a jump would take, if this seat knows it. */
static const struct jump_card *known_route(const struct bot *bot)
{
	const struct lj_view *view = bot->view;
	int taken = lj_route_taken(bot->board, view->prefer);

	if (bot->seat != bot->board->admiral && bot->board->routes != 1)
		return NULL;
	return view->routes[taken].loader ? &view->routes[taken].card : NULL;
}

static bool jump_to_safety(struct bot *bot)
{
	const struct lj_board *board = bot->board;
	const struct jump_card *route = known_route(bot);
	int survivors = board->population - lj_emergency_cost(board) - (route ? route->cost : 2);
	bool wins = route && board->distance + route->distance >= board->settings.goal;
	bool saves_a_day = board->prep == FULL_PREP && (!route || route->distance >= 2) &&
			   survivors > 3 && on_duty(bot, 0, 2);

	return survivors > 0 && (wins || saves_a_day) && act(bot, (struct lj_order){JUMP});
}

static bool jump_to_ruin(struct bot *bot)
{
	const struct lj_board *board = bot->board;
	bool cannot_win = board->distance + 3 < board->settings.goal;
	bool fatal = board->population <= lj_emergency_cost(board) + 1;

	return (fatal || (board->prep == EMERGENCY_PREP && cannot_win && lj_at_random(bot, 30))) &&
	       act(bot, (struct lj_order){JUMP});
}

static bool repair_a_room(struct bot *bot)
{
	static const enum place by_need[] = {NAVIGATION, ARMORY, INFO,    WAR,
					     COUNCIL,    BRIDGE, SYSTEMS, COMMAND};
	int hands = lj_class_of(bot->seat) == ENGINEER ? MAX_CREW : 1;

	for (int job = 0; job < ROOMS; job++) {
		bool pressing = job < 2 || lj_working_rooms(bot->board) <= ROOMS / 2;

		if (!lj_works(bot->board, by_need[job]) && on_duty(bot, job, hands + pressing) &&
		    lj_at_random(bot, pressing ? 90 : 50) &&
		    act_in(bot, by_need[job], (struct lj_order){REPAIR}))
			return true;
	}
	return false;
}

/* Fighters that a jump will leave behind are not worth a shot. */
static bool fight(struct bot *bot)
{
	const struct lj_board *board = bot->board;
	int nights = board->routes ? FULL_PREP - board->prep + 1 : THREATS, dangerous = 0;
	int green = lj_cards_left(bot).of[GREEN];

	for (int threat = 0; threat < THREATS && threat < nights; threat++)
		dangerous += board->fighters[threat];

	int shots = dangerous < green ? dangerous : green;

	if (shots > 1 && (board->fighters[0] > 1 || dangerous > 3) && lj_at_random(bot, 75) &&
	    act(bot, (struct lj_order){VOLLEY, shots < MAX_VOLLEY ? shots : MAX_VOLLEY}))
		return true;
	return on_duty(bot, 1, board->fighters[0] + (dangerous > 0)) &&
	       act(bot, (struct lj_order){SHOOT});
}

/* The number of the seat's best jump card, or of its worst; 0 if it has none. */
static int pick_jump_card(const struct bot *bot, bool best)
{
	const struct holding *holding = &bot->view->holdings[bot->seat];
	const struct jump_card *cards = holding->jump_cards.items;

	if (holding->jump_cards.count < 2)
		return holding->jump_cards.count;
	return (lj_route_worth(bot->board, cards[1]) > lj_route_worth(bot->board, cards[0])) == best
		       ? 2
		       : 1;
}

static int worth_of_card(const struct bot *bot, int number)
{
	return lj_route_worth(bot->board,
			      bot->view->holdings[bot->seat].jump_cards.items[number - 1]);
}

static bool load_a_good_route(struct bot *bot)
{
	const struct lj_board *board = bot->board;
	int number = pick_jump_card(bot, true), bar = board->routes == MAX_ROUTES ? 6 : 4;

	if (!board->routes && board->prep >= EMERGENCY_PREP)
		bar = 1;
	for (int i = 0; i < board->routes; i++)
		if (bot->view->routes[i].loader &&
		    lj_route_worth(board, bot->view->routes[i].card) >= bar)
			bar = lj_route_worth(board, bot->view->routes[i].card) + 2;
	return number && worth_of_card(bot, number) >= bar &&
	       lj_at_random(bot, 15 * board->prep + (board->routes ? 0 : 25)) &&
	       act(bot, (struct lj_order){LOAD, number});
}

static bool load_a_bad_route(struct bot *bot)
{
	int number = pick_jump_card(bot, false);

	return number && worth_of_card(bot, number) <= 3 &&
	       lj_at_random(bot, bot->board->prep >= EMERGENCY_PREP ? 60 : 10) &&
	       act(bot, (struct lj_order){LOAD, number});
}

/* A cyborg goes along with the evidence only when it points at a human. */
static bool accuse_a_suspect(struct bot *bot)
{
	struct cards hand = lj_cards_left(bot);
	seat_t suspect = 0;
	enum colour own = (enum colour)lj_class_of(bot->seat);

	FOR_EACH_SEAT (seat, bot->board->settings.seats)
		if (bot->board->at[seat] != BRIG && !lj_among(bot->view->plot.cyborgs, seat) &&
		    bot->suspicion[seat] > bot->suspicion[suspect])
			suspect = seat;
	if (bot->suspicion[suspect] < SUSPECT || hand.of[own] + hand.of[WHITE] < 2 ||
	    !on_duty(bot, 2, 1))
		return false;
	return act(bot, (struct lj_order){ACCUSE, .seat = suspect, .colours = {own, WHITE}});
}

/* Looks where a suspect stood yesterday, and now and then where anyone did. */
static bool sweep_behind_others(struct bot *bot)
{
	FOR_EACH (entry, bot->view->timeline) {
		int worry = 0;

		if (entry->what != WERE_HERE || entry->day != bot->board->day - 1)
			continue;
		FOR_EACH_SEAT (seat, bot->board->settings.seats)
			if (lj_among(entry->seats, seat) && seat != bot->seat)
				worry += 5 + bot->suspicion[seat] / 5;
		if (lj_at_random(bot, 2 * worry / bot->board->settings.seats) &&
		    act_in(bot, entry->room, (struct lj_order){SWEEP}))
			return true;
	}
	return false;
}

/* Only with blue cards that a full hand would otherwise waste. */
static bool calibrate(struct bot *bot)
{
	struct cards hand = lj_cards_left(bot);
	int needed = FULL_CALIBRATION - bot->board->calibration, spare = hand.of[BLUE] - 3;

	return lj_cards_count(hand) > LOAD_HAND_LIMIT && spare > 0 && !bot->board->boost &&
	       act(bot, (struct lj_order){CALIBRATE, spare < needed ? spare : needed});
}

static bool gather_cards(struct bot *bot)
{
	struct cards hand = lj_cards_left(bot);
	bool short_of_green = hand.of[GREEN] + lj_at_random(bot, 50) <= hand.of[YELLOW];

	return act(bot, (struct lj_order){short_of_green ? TRAIN : ANALYSE}) ||
	       act(bot, (struct lj_order){short_of_green ? ANALYSE : TRAIN});
}

static bool step_out(struct bot *bot)
{
	return act(bot, (struct lj_order){SHOOT}) ||
	       (bot->board->at[bot->seat] != CORRIDORS && TRY(bot, GO, .place = CORRIDORS));
}

static bool shoot_for_show(struct bot *bot)
{
	return lj_fighter_count(bot->board) && lj_at_random(bot, 15) &&
	       act(bot, (struct lj_order){SHOOT});
}

/* A long fuse lets others visit the room and share the blame. */
static void lay_a_mine(struct bot *bot)
{
	enum place room = lj_destination(bot->board, bot->seat, bot->sheet);

	if (room >= ROOMS || !lj_at_random(bot, room == NAVIGATION || room == ARMORY ? 60 : 25))
		return;
	for (int fuse = 0; fuse <= MAX_FUSE; fuse++)
		if (bot->view->plot.bombs[room][fuse])
			return;
	TRY(bot, MINE, 1 + (int)stream_below(bot->bot_random, 2) + lj_at_random(bot, 70));
}

void lj_plan_action(struct bot *bot)
{
	static plan_t *const human[] = {
		jump_to_safety,
		repair_a_room,
		fight,
		load_a_good_route,
		accuse_a_suspect,
		sweep_behind_others,
		calibrate,
		gather_cards,
		step_out,
		NULL,
	};
	static plan_t *const cyborg[] = {
		jump_to_ruin,   load_a_bad_route, accuse_a_suspect,
		shoot_for_show, gather_cards,     step_out,
		NULL,
	};
	plan_t *const *plan = bot->cyborg ? cyborg : human;

	while (*plan && !(*plan)(bot))
		plan++;
	if (bot->cyborg)
		lay_a_mine(bot);
}
