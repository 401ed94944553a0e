/* The part of a position that everyone sees, and what follows from it alone. */
#ifndef TURNPOST_GAMES_LASTJUMP_MODEL_BOARD_H
#define TURNPOST_GAMES_LASTJUMP_MODEL_BOARD_H

#include "games/lastjump/model/terms.h"

/* The options, with the defaults that depend on the number of seats filled in. */
struct settings {
	int seats, population, goal, days, difficulty, destiny, bombs, cyborgs;
};

enum phase {
	PHASE_ACTION,
	PHASE_CRISIS,
	PHASE_OVER,
};

/* Different rooms, in the order written. */
struct rooms {
	enum place items[ROOMS];
	int count;
};

enum group {
	GROUP_POLITICIANS = POLITICIAN,
	GROUP_MILITARY = MILITARY,
	GROUP_ENGINEERS = ENGINEER,
	GROUP_ALL,
	GROUP_ADMIRAL,
	GROUP_PRESIDENT,
	GROUP_SEATS,
};
extern const struct term lj_groups[GROUP_SEATS];

struct ban {
	enum group group;
	seat_t seats[MAX_CREW + 1]; /* of GROUP_SEATS, in the order written and ended by 0 */
	struct rooms rooms;
};

struct bans {
	struct ban items[MAX_BANS];
	int count;
};

/* A vote is known by the seat that opened it, or is this one. */
#define CRISIS_VOTE 0

struct motion {
	bool open;
	seat_t accused; /* 0 when the seat runs for president */
	enum colour colours[2];
};

/* What was shown when a vote was last counted. */
struct count {
	bool held, passed, tallied;
	int played[MAX_CREW + 1];
	struct cards tally;
};

enum sweep {
	SWEEP_NONE,
	SWEEP_CLEAR,
	SWEEP_FOUND,
};

struct lj_board {
	struct settings settings;
	enum phase phase;
	set_t winners;
	int day, population, distance, prep, calibration;
	bool boost;
	int routes;
	int fighters[THREATS]; /* threat 1 first */

	seat_t president, admiral;
	enum place at[MAX_CREW + 1];
	struct cards shown[MAX_CREW + 1];

	struct rooms defence;
	bool destroyed[ROOMS];
	enum sweep swept[ROOMS];
	enum place guard, next_guard;
	seat_t next_guard_by;
	struct bans bans, next_bans;
	bool bans_change;

	const struct crisis *crisis; /* NULL outside the crisis phase */
	struct motion motions[MAX_CREW + 1];
	struct count counts[MAX_CREW + 1];
};

struct settings lj_settings(const struct game_setup *setup);

/* A board with nothing on it yet. */
struct lj_board lj_blank_board(const struct game_setup *setup);

/* As a day opens it has next to nothing to show, so the day before is the last. */
int lj_last_full_day(const struct lj_board *board);

set_t lj_seats_at(const struct lj_board *board, enum place place);
bool lj_works(const struct lj_board *board, enum place place);
int lj_working_rooms(const struct lj_board *board);
int lj_fighter_count(const struct lj_board *board);
/* L23: the president and the admiral, whom no guard stops. */
set_t lj_title_holders(const struct lj_board *board);
bool lj_guard_stops(const struct lj_board *board, seat_t seat, enum place place);
/* L35: the index of the route that a jump takes, given the admiral's preference or 0. */
int lj_route_taken(const struct lj_board *board, int prefer);

/* The population that a `jump` order would cost now, besides the route's cost. */
int lj_emergency_cost(const struct lj_board *board);

bool lj_rooms_hold(const struct rooms *rooms, enum place place);
set_t lj_ban_seats(const struct lj_board *board, const struct ban *ban);
bool lj_is_banned(const struct lj_board *board, seat_t seat, enum place place);
bool lj_is_trespassing(const struct lj_board *board, seat_t seat);

bool lj_vote_is_open(const struct lj_board *board, int vote);

/* These take an open vote. */
const enum colour *lj_vote_colours(const struct lj_board *board, int vote);
int lj_vote_difficulty(const struct lj_board *board, int vote);
/* Those of the cards that would count for the vote. */
struct cards lj_cards_for(const struct lj_board *board, int vote, struct cards cards);

#endif
