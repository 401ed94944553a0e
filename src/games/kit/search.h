/*
 * A bot's search, for games of two seats with nothing hidden and no chance. It ranks every turn
 * that the seat can make, and then tries them, best first, against the opponent's every reply,
 * with alpha-beta cuts. It counts positions and never reads a clock.
 */
#ifndef TURNPOST_GAMES_KIT_SEARCH_H
#define TURNPOST_GAMES_KIT_SEARCH_H

#include "base/arena.h"
#include "base/seat.h"
#include "model/random.h"

#define SEARCH_WON 1000000
#define SEARCH_TURN_MOVES 2 /* the most moves in a turn */

/* While every turn tried so far loses at once, the search may spend its budget so many times. */
#define SEARCH_OVERDRAFT 10

/* A move in whatever code the game likes. The same move has the same code in every position. */
typedef uint64_t search_move;

struct search_rules {
	size_t position_size; /* a position is copied as bytes */
	size_t most_moves;
	/* The seat in turn, which has a move; or 0 once the game is over. */
	seat_t (*mover)(const void *position);
	size_t (*list)(const void *position, search_move *moves);
	/* Returns whether the move ended the turn or the game. */
	bool (*play)(void *position, search_move move);
	/* SEARCH_WON if the seat has won, its negative if it has lost, and else in between. */
	int (*worth)(const void *position, seat_t seat);
};

struct search_turn {
	search_move moves[SEARCH_TURN_MOVES];
	size_t count;
	int worth; /* after the best reply */
};

/* The game must not be over. The stream decides between equal turns. */
struct search_turn search_best_turn(const struct search_rules *rules, const void *position,
				    int64_t budget, struct stream *bot_random);

#endif
