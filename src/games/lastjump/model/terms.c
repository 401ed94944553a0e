#include "games/lastjump/model/terms.h"

const struct term lj_places[PLACES] = {
	[INFO] = {"info", "lastjump.place.info"},
	[WAR] = {"war", "lastjump.place.war"},
	[COMMAND] = {"command", "lastjump.place.command"},
	[SYSTEMS] = {"systems", "lastjump.place.systems"},
	[BRIDGE] = {"bridge", "lastjump.place.bridge"},
	[ARMORY] = {"armory", "lastjump.place.armory"},
	[NAVIGATION] = {"navigation", "lastjump.place.navigation"},
	[COUNCIL] = {"council", "lastjump.place.council"},
	[CORRIDORS] = {"corridors", "lastjump.place.corridors"},
	[SICKBAY] = {"sickbay", "lastjump.place.sickbay"},
	[BRIG] = {"brig", "lastjump.place.brig"},
};

const struct term lj_colours[COLOURS] = {
	[YELLOW] = {"yellow", "lastjump.colour.yellow"},
	[GREEN] = {"green", "lastjump.colour.green"},
	[BLUE] = {"blue", "lastjump.colour.blue"},
	[WHITE] = {"white", "lastjump.colour.white"},
};

/* L5 */
const struct jump_card lj_jump_cards[JUMP_CARD_KINDS] = {
	{3, 1}, {3, 2}, {2, 0}, {2, 1}, {2, 1}, {2, 2}, {1, 0}, {1, 0}, {1, 1}, {0, 1},
};

/* L36 */
const struct crisis lj_crises[CRISES] = {
	{{"riot", "lastjump.crisis.riot"}, {YELLOW, GREEN}, 0, 0, PENALTY_POPULATION, 4},
	{{"shortage", "lastjump.crisis.shortage"}, {YELLOW, WHITE}, 1, 1, PENALTY_POPULATION, 3},
	{{"epidemic", "lastjump.crisis.epidemic"}, {BLUE, WHITE}, 1, 0, PENALTY_POPULATION, 4},
	{{"ambush", "lastjump.crisis.ambush"}, {GREEN, WHITE}, 1, 2, PENALTY_FIGHTERS, 4},
	{{"leak", "lastjump.crisis.leak"}, {BLUE, GREEN}, -1, 1, PENALTY_WRECK, SYSTEMS},
	{{"virus", "lastjump.crisis.virus"}, {BLUE, YELLOW}, -1, 1, PENALTY_WRECK, INFO},
	{{"panic", "lastjump.crisis.panic"}, {YELLOW, WHITE}, 2, 1, PENALTY_POPULATION, 3},
	{{"raid", "lastjump.crisis.raid"}, {GREEN, BLUE}, 0, 3, PENALTY_POPULATION, 3},
	{{"drift", "lastjump.crisis.drift"}, {BLUE, WHITE}, 1, 1, PENALTY_DRIFT},
	{{"strike", "lastjump.crisis.strike"}, {YELLOW, BLUE}, 0, 1, PENALTY_POPULATION, 3},
	{{"boarding", "lastjump.crisis.boarding"}, {GREEN, WHITE}, 1, 2, PENALTY_WRECK, ARMORY},
	{{"refugees", "lastjump.crisis.refugees"}, {YELLOW, GREEN}, -1, 2, PENALTY_POPULATION, 3},
};

/* L1 */
enum crew_class lj_class_of(seat_t seat)
{
	return (seat - 1) % CLASSES;
}

struct lineup lj_lineup(int seats, enum crew_class first)
{
	struct lineup lineup = {0};
	seat_t *next = lineup.seats;

	for (int step = 0; step < CLASSES; step++)
		FOR_EACH_SEAT (seat, seats)
			if (lj_class_of(seat) == (first + step) % CLASSES)
				*next++ = seat;
	return lineup;
}

set_t lj_whole_crew(int seats)
{
	return ONLY(seats + 1) - ONLY(1);
}

int lj_headcount(set_t seats)
{
	return __builtin_popcount(seats);
}

bool lj_among(set_t seats, seat_t seat)
{
	return seats & ONLY(seat);
}

struct cards lj_cards(enum colour colour, int count)
{
	struct cards cards = {0};

	cards.of[colour] = count;
	return cards;
}

int lj_cards_count(struct cards cards)
{
	return cards.of[YELLOW] + cards.of[GREEN] + cards.of[BLUE] + cards.of[WHITE];
}

struct cards lj_cards_plus(struct cards one, struct cards other)
{
	for (enum colour colour = 0; colour < COLOURS; colour++)
		one.of[colour] += other.of[colour];
	return one;
}

struct cards lj_cards_minus(struct cards one, struct cards other)
{
	for (enum colour colour = 0; colour < COLOURS; colour++)
		one.of[colour] -= other.of[colour];
	return one;
}

bool lj_cards_cover(struct cards hand, struct cards cost)
{
	for (enum colour colour = 0; colour < COLOURS; colour++)
		if (hand.of[colour] < cost.of[colour])
			return false;
	return true;
}

struct cards lj_cards_spare(struct cards hand, int count)
{
	struct cards taken = {0};

	for (; count > 0; count--) {
		enum colour longest = YELLOW;

		for (enum colour colour = 0; colour < COLOURS; colour++)
			if (hand.of[colour] > hand.of[longest])
				longest = colour;
		if (hand.of[longest] <= 0)
			break;
		hand.of[longest]--;
		taken.of[longest]++;
	}
	return taken;
}
