/* A bot in the action phase: it takes the first of its plans that is both wise and legal. */
#include "games/lastjump/bot.h"

typedef bool plan_t(struct mind *mind);

static bool bomb_due(const struct mind *mind, enum place room)
{
	return mind->view->plot.bombs[room][0] > 0 && lj_works(mind->board, room);
}

static bool act_in(struct mind *mind, enum place room, struct order action)
{
	const struct order orders[] = {{GO, .place = room}, action};
	bool there = mind->board->at[mind->seat] == room;

	if (bomb_due(mind, room) || lj_is_banned(mind->board, mind->seat, room))
		return false;
	return lj_try_orders(mind, orders + there, COUNT_OF(orders) - there);
}

static bool act(struct mind *mind, struct order action)
{
	return act_in(mind, lj_grammar[action.verb].room, action);
}

/* Bots cannot confer, so a job for `hands` seats falls to those whose turn it is today. */
static bool on_duty(const struct mind *mind, int job, int hands)
{
	return (mind->seat + mind->board->day + job) % mind->board->settings.seats < hands;
}

/* The route that a jump would take, if this seat knows it. */
static const struct jump_card *known_route(const struct mind *mind)
{
	const struct lj_view *view = mind->view;
	int taken = lj_route_taken(mind->board, view->prefer);

	if (mind->seat != mind->board->admiral && mind->board->routes != 1)
		return NULL;
	return view->routes[taken].loader ? &view->routes[taken].card : NULL;
}

static bool jump_to_safety(struct mind *mind)
{
	const struct board *board = mind->board;
	const struct jump_card *route = known_route(mind);
	int survivors = board->population - lj_emergency_cost(board) - (route ? route->cost : 2);
	bool wins = route && board->distance + route->distance >= board->settings.goal;
	bool saves_a_day = board->prep == FULL_PREP && (!route || route->distance >= 2) &&
			   survivors > 3 && on_duty(mind, 0, 2);

	return survivors > 0 && (wins || saves_a_day) && act(mind, (struct order){JUMP});
}

static bool jump_to_ruin(struct mind *mind)
{
	const struct board *board = mind->board;
	bool cannot_win = board->distance + 3 < board->settings.goal;
	bool fatal = board->population <= lj_emergency_cost(board) + 1;

	return (fatal || (board->prep == EMERGENCY_PREP && cannot_win && lj_by_whim(mind, 30))) &&
	       act(mind, (struct order){JUMP});
}

static bool repair_a_room(struct mind *mind)
{
	static const enum place by_need[] = {NAVIGATION, ARMORY, INFO,    WAR,
					     COUNCIL,    BRIDGE, SYSTEMS, COMMAND};
	int hands = lj_class_of(mind->seat) == ENGINEER ? MAX_CREW : 1;

	for (int job = 0; job < ROOMS; job++) {
		bool pressing = job < 2 || lj_working_rooms(mind->board) <= ROOMS / 2;

		if (!lj_works(mind->board, by_need[job]) && on_duty(mind, job, hands + pressing) &&
		    lj_by_whim(mind, pressing ? 90 : 50) &&
		    act_in(mind, by_need[job], (struct order){REPAIR}))
			return true;
	}
	return false;
}

/* Fighters that a jump will leave behind are not worth a shot. */
static bool fight(struct mind *mind)
{
	const struct board *board = mind->board;
	int nights = board->routes ? FULL_PREP - board->prep + 1 : THREATS, dangerous = 0;
	int green = lj_cards_left(mind).of[GREEN];

	for (int threat = 0; threat < THREATS && threat < nights; threat++)
		dangerous += board->fighters[threat];

	int shots = dangerous < green ? dangerous : green;

	if (shots > 1 && (board->fighters[0] > 1 || dangerous > 3) && lj_by_whim(mind, 75) &&
	    act(mind, (struct order){VOLLEY, shots < MAX_VOLLEY ? shots : MAX_VOLLEY}))
		return true;
	return on_duty(mind, 1, board->fighters[0] + (dangerous > 0)) &&
	       act(mind, (struct order){SHOOT});
}

/* The number of the seat's best jump card, or of its worst; 0 if it has none. */
static int pick_jump_card(const struct mind *mind, bool best)
{
	const struct holding *holding = &mind->view->holdings[mind->seat];
	const struct jump_card *cards = holding->jump_cards.items;

	if (holding->jump_cards.count < 2)
		return holding->jump_cards.count;
	return (lj_route_worth(mind->board, cards[1]) > lj_route_worth(mind->board, cards[0])) ==
			       best
		       ? 2
		       : 1;
}

static int worth_of_card(const struct mind *mind, int number)
{
	return lj_route_worth(mind->board,
			      mind->view->holdings[mind->seat].jump_cards.items[number - 1]);
}

static bool load_a_good_route(struct mind *mind)
{
	const struct board *board = mind->board;
	int number = pick_jump_card(mind, true), bar = board->routes == MAX_ROUTES ? 6 : 4;

	if (!board->routes && board->prep >= EMERGENCY_PREP)
		bar = 1;
	for (int i = 0; i < board->routes; i++)
		if (mind->view->routes[i].loader &&
		    lj_route_worth(board, mind->view->routes[i].card) >= bar)
			bar = lj_route_worth(board, mind->view->routes[i].card) + 2;
	return number && worth_of_card(mind, number) >= bar &&
	       lj_by_whim(mind, 15 * board->prep + (board->routes ? 0 : 25)) &&
	       act(mind, (struct order){LOAD, number});
}

static bool load_a_bad_route(struct mind *mind)
{
	int number = pick_jump_card(mind, false);

	return number && worth_of_card(mind, number) <= 3 &&
	       lj_by_whim(mind, mind->board->prep >= EMERGENCY_PREP ? 60 : 10) &&
	       act(mind, (struct order){LOAD, number});
}

/* A cyborg goes along with the evidence only when it points at a human. */
static bool accuse_a_suspect(struct mind *mind)
{
	struct cards hand = lj_cards_left(mind);
	seat_t suspect = 0;
	enum colour own = (enum colour)lj_class_of(mind->seat);

	FOR_EACH_SEAT (seat, mind->board->settings.seats)
		if (mind->board->at[seat] != BRIG && !lj_among(mind->view->plot.cyborgs, seat) &&
		    mind->suspicion[seat] > mind->suspicion[suspect])
			suspect = seat;
	if (mind->suspicion[suspect] < SUSPECT || hand.of[own] + hand.of[WHITE] < 2 ||
	    !on_duty(mind, 2, 1))
		return false;
	return act(mind, (struct order){ACCUSE, .seat = suspect, .colours = {own, WHITE}});
}

/* Looks where a suspect stood yesterday, and now and then where anyone did. */
static bool sweep_behind_others(struct mind *mind)
{
	FOR_EACH (entry, mind->view->timeline) {
		int worry = 0;

		if (entry->what != WERE_HERE || entry->day != mind->board->day - 1)
			continue;
		FOR_EACH_SEAT (seat, mind->board->settings.seats)
			if (lj_among(entry->seats, seat) && seat != mind->seat)
				worry += 5 + mind->suspicion[seat] / 5;
		if (lj_by_whim(mind, 2 * worry / mind->board->settings.seats) &&
		    act_in(mind, entry->room, (struct order){SWEEP}))
			return true;
	}
	return false;
}

/* Only with blue cards that a full hand would otherwise waste. */
static bool calibrate(struct mind *mind)
{
	struct cards hand = lj_cards_left(mind);
	int needed = FULL_CALIBRATION - mind->board->calibration, spare = hand.of[BLUE] - 3;

	return lj_cards_count(hand) > LOAD_HAND_LIMIT && spare > 0 && !mind->board->boost &&
	       act(mind, (struct order){CALIBRATE, spare < needed ? spare : needed});
}

static bool gather_cards(struct mind *mind)
{
	struct cards hand = lj_cards_left(mind);
	bool short_of_green = hand.of[GREEN] + lj_by_whim(mind, 50) <= hand.of[YELLOW];

	return act(mind, (struct order){short_of_green ? TRAIN : ANALYSE}) ||
	       act(mind, (struct order){short_of_green ? ANALYSE : TRAIN});
}

static bool step_out(struct mind *mind)
{
	return act(mind, (struct order){SHOOT}) ||
	       (mind->board->at[mind->seat] != CORRIDORS && TRY(mind, GO, .place = CORRIDORS));
}

static bool shoot_for_show(struct mind *mind)
{
	return lj_fighter_count(mind->board) && lj_by_whim(mind, 15) &&
	       act(mind, (struct order){SHOOT});
}

/* A long fuse lets others visit the room and share the blame. */
static void lay_a_mine(struct mind *mind)
{
	enum place room = lj_destination(mind->board, mind->seat, mind->sheet);

	if (room >= ROOMS || !lj_by_whim(mind, room == NAVIGATION || room == ARMORY ? 60 : 25))
		return;
	for (int fuse = 0; fuse <= MAX_FUSE; fuse++)
		if (mind->view->plot.bombs[room][fuse])
			return;
	TRY(mind, MINE, 1 + (int)stream_below(mind->whim, 2) + lj_by_whim(mind, 70));
}

void lj_plan_action(struct mind *mind)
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
	plan_t *const *plan = mind->cyborg ? cyborg : human;

	while (*plan && !(*plan)(mind))
		plan++;
	if (mind->cyborg)
		lay_a_mine(mind);
}
