/* All that is public: the board, the money and the campaign so far, and what follows from them. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_MODEL_BOARD_H
#define TURNPOST_GAMES_NEUTRONIUM_MODEL_BOARD_H

#include "games/kit/small_set.h"
#include "games/neutronium/model/segments.h"
#include "games/neutronium/model/settings.h"

#define ROUNDS 6
#define PARADOX_CARDS 3
#define MAX_ARMIES 24
#define SEGMENT_ROOM 3
#define MAX_RECRUITS 2
#define MAX_TECH 3
#define MAX_ACTIONS 3
#define MAX_FOLLOW_UPS 2
/* Where a move starts, where it goes, and its follow-ups. */
#define MAX_PATH (2 + MAX_FOLLOW_UPS)

/* The universes in which rules come into force. */
#define COLOURS_FROM 4
#define VARIANTS_FROM 6
#define TOLL_FROM 7

/* Money and points stop here. Only a corrected position can come near it. */
#define MAX_TALLY 1000000

struct ground {
	seat_t holder, partner; /* 0 for none */
	int armies;
	int spent; /* how many of them; 0 between rounds */
	bool port;
};

struct empire {
	enum race race;
	int home, nn, paradox, tech;
	int points, total;
};

struct nt_board {
	struct settings settings;
	bool over;
	set_t winners;
	int universe, round;
	seat_t first;
	enum variant variant;
	struct empire empires[MAX_PLAYERS + 1];
	struct ground ground[SEGMENTS];
};

enum step_kind {
	STEP_MOVED,
	STEP_WON,
	STEP_LOST,
	STEP_SHARED,
	STEP_KINDS,
};

/* Armies crossing, or trying to cross, one border. */
struct nt_step {
	seat_t seat;
	segment_t from, to;
	enum step_kind kind;
};

/* A move has its first step, its follow-ups and one counter at most. */
#define MAX_STEPS (MAX_PLAYERS * MAX_ACTIONS * (1 + MAX_FOLLOW_UPS + 1))

struct steps {
	struct nt_step items[MAX_STEPS];
	int count;
};

struct result {
	bool known;
	int nn, points;
};

/* The past, kept for the pictures. No rule reads it. */
struct chronicle {
	struct steps last_round;
	struct result results[LAST_UNIVERSE + 1][MAX_PLAYERS + 1];
};

static inline int nt_least(int one, int other)
{
	return one < other ? one : other;
}

static inline int nt_size(region_t region)
{
	return __builtin_popcount(region);
}

static inline void nt_add(int *tally, int gain)
{
	*tally = nt_least(*tally + gain, MAX_TALLY);
}

/* Returns 0 if nobody plays the race. */
seat_t nt_seat_of(const struct nt_board *board, enum race race);
/* The seat in this place of the round's rotation, counting from 0. */
seat_t nt_seat_in_turn(const struct nt_board *board, int place);

segment_t nt_base(const struct nt_board *board, seat_t seat);
region_t nt_foreign_bases(const struct nt_board *board, seat_t seat);
/* The seat's own armies in the segment. */
int nt_armies(const struct nt_board *board, seat_t seat, segment_t segment);

/* Who has what. */
struct estate {
	region_t held, manned, ports, shares;
	int armies;
};

struct estate nt_estate(const struct nt_board *board, seat_t seat);

/* Where the seat's armies may never go as things stand: others' bases, and its own shares. */
region_t nt_closed_to(const struct nt_board *board, seat_t seat);

/* N9: what this many ports of the seat pay in all, and its whole income. */
int nt_port_income(const struct nt_board *board, seat_t seat, int ports);
int nt_income(const struct nt_board *board, seat_t seat, const struct estate *estate);

/* N21: what the seat must pay to contest the segment. */
int nt_toll(const struct nt_board *board, seat_t seat, segment_t segment);

/* N25: the card dealt after a round, or 0, and the seat that would take it, or 0. */
int nt_paradox_prize(int round);
seat_t nt_core_leader(const struct nt_board *board);

#endif
