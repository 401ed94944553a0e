/*
 * A position: the real one, what a viewer knows of it, or a bot's guess at it. Units have no
 * identity beyond where they stand, so nothing here can follow a ship from one turn to the next.
 */
#ifndef TURNPOST_GAMES_COLLECTIVE_MODEL_BOARD_H
#define TURNPOST_GAMES_COLLECTIVE_MODEL_BOARD_H

#include "games/api/view.h"
#include "games/collective/model/pieces.h"
#include "games/kit/small_set.h"

#define MAX_NETWORKS 10
#define MAX_UNITS 256 /* twice what ten reserves hold, which leaves room for clones and wrecks */
#define MAX_MARKERS 64
#define MAX_ROUNDS 100000
#define MAX_MOVES 1000000000
#define SHIP_BY_MOVE 3    /* C4 */
#define MAX_DECOYS 2      /* C8 */
#define PARALYSIS_TURNS 2 /* C17 */
#define CLONE_TURNS 3     /* C18 */

struct unit {
	struct hex cell;
	uint8_t owner; /* 0 for a wreck */
	uint8_t kind;
	bool power;
	uint8_t paralysed, trapped, life; /* its owner's turns left */
};

struct network {
	bool fallen;
	int moves;
	int reserve[RESERVE_KINDS];
	bool has_trap;
	struct hex trap;
	struct cc_action last; /* in its latest turn, as the public learnt of it */
};

struct settings {
	int seats, rounds;
	int marker_period; /* 0 with power-ups off */
	enum timing timing;
};

struct cc_board {
	struct settings settings;
	seat_t first, turn; /* nobody's turn once over */
	seat_t winner;
	int round;
	struct network networks[MAX_NETWORKS + 1];
	int marker_count, unit_count;
	struct hex markers[MAX_MARKERS]; /* lowest first */
	struct unit units[MAX_UNITS];    /* by cell, lowest first, and then from the ground up */
};

#define FOR_EACH_UNIT(unit, board)                                                                 \
	for (__typeof__((board)->units[0]) *unit = (board)->units;                                 \
	     unit < (board)->units + (board)->unit_count; unit++)

struct settings cc_settings(const struct game_setup *setup);

static inline bool cc_is_over(const struct cc_board *board)
{
	return !board->turn;
}

/* The index of the cell's ground unit, or of where one would go. */
int cc_ground(const struct cc_board *board, struct hex cell);
int cc_height(const struct cc_board *board, struct hex cell);
int cc_level(const struct cc_board *board, const struct unit *unit);
/* NULL on an empty cell. */
const struct unit *cc_top(const struct cc_board *board, struct hex cell);
int cc_occupied_neighbours(const struct cc_board *board, struct hex cell);

/* Both move other units in memory. There must be room for one that is put on top of its cell. */
struct unit *cc_put(struct cc_board *board, struct unit unit);
struct unit cc_take(struct cc_board *board, int index);

void cc_put_marker(struct cc_board *board, struct hex cell);
/* Returns whether there was one. */
bool cc_take_marker(struct cc_board *board, struct hex cell);

int cc_count(const struct cc_board *board, seat_t seat, enum kind kind);
int cc_ships_on_table(const struct cc_board *board, seat_t seat);
int cc_ships_in_reserve(const struct cc_board *board, seat_t seat);
int cc_living(const struct cc_board *board);
bool cc_all_activated(const struct cc_board *board);
bool cc_has_room(const struct cc_board *board);
/* C8 */
bool cc_has_all_decoys(const struct cc_board *board, seat_t seat);

/* C22: a surrounded ship is lost, and its network falls if the ship is vital. */
bool cc_is_surrounded_ship(const struct cc_board *board, const struct unit *unit);
bool cc_is_vital(const struct cc_board *board, const struct unit *ship);

/* C23: what is left of a network that has fallen. */
struct network cc_fallen_network(const struct network *network);

/* Decides at random which of a living seat's ships, placed or in reserve, is its Mothership. */
void cc_shuffle_ships(struct cc_board *board, seat_t seat, struct stream *stream);

#endif
