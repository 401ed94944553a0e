/*
 * What comes in the box: places, cards, classes and crises. Numbers such as L4 are those of the
 * rules in doc/games/lastjump.md.
 */
#ifndef TURNPOST_GAMES_LASTJUMP_MODEL_TERMS_H
#define TURNPOST_GAMES_LASTJUMP_MODEL_TERMS_H

#include "games/api/view.h"
#include "games/kit/small_set.h"

#define MIN_CREW 4
#define MAX_CREW 9
#define HAND_LIMIT 15
#define LOAD_HAND_LIMIT 11
#define RELEASE_PRICE 10
#define JUMP_CARDS_HELD 2
#define MAX_ROUTES 2
#define EMERGENCY_PREP 4
#define FULL_PREP 5
#define FULL_CALIBRATION 10
#define THREATS 3
#define MAX_VOLLEY 4
#define MAX_FUSE 3
#define MAX_BANS 20
#define BANS_THAT_CANCEL 3

/* The most that the options may be. */
#define MAX_TRACK 1000
#define MAX_BOMBS 20
#define MAX_DESTINY 50
#define MAX_DIFFICULTY 200

/* A word as it is typed, and the id of its name in a sentence. */
struct term {
	const char *word, *name;
};

/* The rooms come first, in the order of the opening defence list. */
enum place {
	INFO,
	WAR,
	COMMAND,
	SYSTEMS,
	BRIDGE,
	ARMORY,
	NAVIGATION,
	COUNCIL,
	CORRIDORS,
	SICKBAY,
	BRIG,
	NOWHERE,
};
#define ROOMS CORRIDORS
#define PLACES NOWHERE
extern const struct term lj_places[PLACES];

enum colour {
	YELLOW,
	GREEN,
	BLUE,
	WHITE,
};
#define COLOURS 4
extern const struct term lj_colours[COLOURS];

/* Each class has the number of its colour. */
enum crew_class {
	POLITICIAN = YELLOW,
	MILITARY = GREEN,
	ENGINEER = BLUE,
};
#define CLASSES 3

struct cards {
	int of[COLOURS];
};

struct jump_card {
	int distance, cost;
};
#define JUMP_CARD_KINDS 10
extern const struct jump_card lj_jump_cards[JUMP_CARD_KINDS];

enum penalty {
	PENALTY_POPULATION,
	PENALTY_FIGHTERS,
	PENALTY_WRECK,
	PENALTY_DRIFT,
};

struct crisis {
	struct term term;
	enum colour colours[2];
	int modifier, fighters;
	enum penalty penalty;
	int amount; /* the population lost, the fighters that come instead, or the room */
};
#define CRISES 12
extern const struct crisis lj_crises[CRISES];

enum crew_class lj_class_of(seat_t seat);

/* The seats class by class, starting from `first`, each by rank. A 0 ends them. */
struct lineup {
	seat_t seats[MAX_CREW + 1];
};
struct lineup lj_lineup(int seats, enum crew_class first);

set_t lj_whole_crew(int seats);
int lj_headcount(set_t seats);
bool lj_among(set_t seats, seat_t seat);

struct cards lj_cards(enum colour colour, int count);
int lj_cards_count(struct cards cards);
struct cards lj_cards_plus(struct cards one, struct cards other);
struct cards lj_cards_minus(struct cards one, struct cards other);
bool lj_cards_cover(struct cards hand, struct cards cost);
/* Up to `count` cards of the hand, taken one at a time from its longest colour. */
struct cards lj_cards_spare(struct cards hand, int count);

#endif
