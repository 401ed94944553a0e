/* The board and all that the rules depend on, as plain bytes that a search can copy. */
#ifndef TURNPOST_GAMES_VORCEPT_MODEL_POSITION_H
#define TURNPOST_GAMES_VORCEPT_MODEL_POSITION_H

#include "model/hex.h"

#define DUELLISTS 2
#define ACTIONS_A_TURN 2 /* V5 */
#define MIN_SIZE 4
#define MAX_SIZE 7
#define MAX_CELLS (3 * MAX_SIZE * (MAX_SIZE - 1) + 1)
#define MAX_RESERVE 99
#define MAX_QUIET 10000
#define LEADER_DISTANCE 3 /* V3 */
#define PYLON_LETTER '@'

/* A cell is 16 q + r. The grid has a margin, so each cell of the board has six neighbours in it. */
typedef uint8_t cell_t;
#define NO_CELL 0
#define GRID_STRIDE 16
#define GRID (15 * GRID_STRIDE)

/* Each game has a leader, three kinds of piece and a kind of block, in this order. */
enum kind {
	NO_KIND,
	HOST,
	DRONE,
	SCOUT,
	VECTOR,
	BLOCK,
	LUMENA,
	IMP,
	GARGOYLE,
	BALOR,
	LAVA,
	KINDS
};

struct kind_traits {
	const char *word, *name; /* in orders, and the id of a message */
	const char *option;      /* that sizes the reserve */
	int range;
	char letter;
};

extern const struct kind_traits vc_kinds[KINDS];

/* In the diagram, a capital for seat 1. */
char vc_letter(seat_t seat, enum kind kind);

enum ground {
	OUTSIDE,
	HOLE,
	PYLON,
	FLOOR,
	BLOCKED
};

struct square {
	uint8_t ground;
	uint8_t seat, kind; /* of its piece; 0 without one */
};

enum stage {
	PLACING,
	PLAYING,
	OVER
};

enum ending {
	ENDED_SOMEHOW, /* in a position that was set */
	WON_BY_CAPTURE,
	WON_BY_PYLON,
	WON_BY_DEADLINE,
	WON_BY_RESIGNATION,
	DRAWN_BY_CAPTURE,
	DRAWN_BY_QUIET,
	DRAWN_BY_STALEMATE,
	DRAWN_BY_NO_ROOM,
	DRAWN_BY_AGREEMENT,
	ENDINGS,
};

struct position {
	struct square at[GRID];
	bool is_pit;
	int size, quiet_limit;
	cell_t pylon, leader[DUELLISTS + 1];
	uint8_t reserve[DUELLISTS + 1][KINDS];
	enum stage stage;
	seat_t turn; /* 0 once over */
	int actions_left, quiet;
	cell_t acted;
	bool summoned;
	seat_t winner;
	enum ending ending;
};

/* Lowest first. It passes through places that are OUTSIDE too. */
#define FOR_EACH_CELL(cell, position)                                                              \
	for (cell_t cell = vc_cell(1, 1); cell <= vc_last_cell(position); cell++)
#define FOR_EACH_SIDE(side) for (int side = 0; side < HEX_SIDES; side++)
#define FOR_EACH_RESERVE(kind, position)                                                           \
	for (enum kind kind = vc_leader_kind(position) + 1; kind <= vc_block_kind(position); kind++)

static inline cell_t vc_cell(int q, int r)
{
	return (cell_t)(q * GRID_STRIDE + r);
}

static inline cell_t vc_last_cell(const struct position *position)
{
	return vc_cell(2 * position->size - 1, 2 * position->size - 1);
}

static inline struct hex vc_hex(cell_t cell)
{
	return (struct hex){cell / GRID_STRIDE, cell % GRID_STRIDE};
}

static inline cell_t vc_next(cell_t cell, int side)
{
	struct hex step = hex_neighbour((struct hex){0, 0}, side);

	return (cell_t)(cell + step.q * GRID_STRIDE + step.r);
}

static inline int vc_distance(cell_t one, cell_t other)
{
	return hex_distance(vc_hex(one), vc_hex(other));
}

static inline seat_t vc_opponent(seat_t seat)
{
	return 3 - seat;
}

static inline enum kind vc_leader_kind(const struct position *position)
{
	return position->is_pit ? LUMENA : HOST;
}

static inline enum kind vc_block_kind(const struct position *position)
{
	return position->is_pit ? LAVA : BLOCK;
}

static inline bool vc_is_fireproof(enum kind kind)
{
	return kind == LUMENA || kind == BALOR;
}

static inline bool vc_is_empty(const struct position *position, cell_t cell)
{
	return position->at[cell].ground == FLOOR && !position->at[cell].seat;
}

/* Whether a piece can be moved here: the cell is empty, or bare lava. */
static inline bool vc_is_open(const struct position *position, cell_t cell)
{
	struct square square = position->at[cell];

	return !square.seat &&
	       (square.ground == FLOOR || (square.ground == BLOCKED && position->is_pit));
}

/* Whether the hexagon has this cell, be it a hole or not. */
bool vc_is_within(int size, struct hex cell);
bool vc_is_edge(const struct position *position, cell_t cell);

/* The side of `from` by which a straight line leads to `to`, or -1. */
int vc_side_towards(cell_t from, cell_t to);

int vc_pieces_round(const struct position *position, cell_t cell, seat_t seat);
/* The neighbours that keep the piece on this cell from being enclosed. */
int vc_free_neighbours(const struct position *position, cell_t cell);
/* The most corners that the seat holds of one triangle round the Pylon. */
int vc_pylon_corners(const struct position *position, seat_t seat);
/* P1, P4 */
bool vc_is_by_pylon(const struct position *position, cell_t cell);
/* P7 */
bool vc_is_tied(const struct position *position, cell_t cell);

/* Marks the cells next to the mover's leader, and in the Pit those next to her chain. */
void vc_mark_summoning_reach(const struct position *position, bool reached[GRID]);

void vc_put(struct position *position, cell_t cell, seat_t seat, enum kind kind);

/* The winner is 0 for a draw. */
void vc_end(struct position *position, seat_t winner, enum ending ending);

#endif
