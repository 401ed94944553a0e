/* The kinds of unit, and the actions that a turn can be. */
#ifndef TURNPOST_GAMES_COLLECTIVE_MODEL_PIECES_H
#define TURNPOST_GAMES_COLLECTIVE_MODEL_PIECES_H

#include "model/hex.h"

enum kind {
	MOTHERSHIP,
	DECOY,
	SHIP, /* either of those two, to a viewer who may not know which */
	SPRINTER,
	CLIMBER,
	WEAVER,
	JUMPER,
	CLONE,
	WRECK,
	KINDS,
};

/* The kinds before this one can be in a reserve. */
#define RESERVE_KINDS CLONE

enum verb {
	NO_ACTION,
	PLACE,
	MOVE,
	EMP,
	MAKE_CLONE,
	MULTIJUMP,
	GRAPPLE,
	TRANSFER,
	VERBS,
};

struct kind_terms {
	const char *word;
	const char *name; /* a message id */
	char letter;      /* in a diagram */
	int supply;       /* in a full reserve */
	enum verb power;
};

extern const struct kind_terms cc_kinds[KINDS];

/* Whatever an action does not use is zero. */
struct cc_action {
	enum verb verb;
	enum kind kind;    /* what is placed */
	struct hex from;   /* the unit that acts */
	struct hex target; /* what a pulse hits, a grapple takes or the mind enters */
	int level;         /* of what a grapple takes */
	struct hex to;     /* where a unit ends up or appears */
	bool adds_ship, moves_mind;
};

struct cc_actions {
	struct cc_action *items;
	size_t count;
};

struct cells {
	struct hex *items;
	size_t count;
};

static inline bool cc_is_ship(enum kind kind)
{
	return kind <= SHIP;
}

static inline enum kind cc_public_kind(enum kind kind)
{
	return cc_is_ship(kind) ? SHIP : kind;
}

/* C14, C18: a clone acts as a Weaver. */
static inline bool cc_weaves(enum kind kind)
{
	return kind == WEAVER || kind == CLONE;
}

/* Whether the unit that acts leaves its cell. */
static inline bool cc_travels(enum verb verb)
{
	return verb == MOVE || verb == MULTIJUMP;
}

/* Whether it is a power that is aimed at another unit. */
static inline bool cc_strikes(enum verb verb)
{
	return verb == EMP || verb == GRAPPLE;
}

/* Whether the action puts a unit on its `to`. */
static inline bool cc_lands(const struct cc_action *action)
{
	return action->verb == TRANSFER ? action->adds_ship
					: action->verb != EMP && action->verb != NO_ACTION;
}

/* The action as other seats learn of it. */
struct cc_action cc_public_action(struct cc_action action);
bool cc_same_action(const struct cc_action *one, const struct cc_action *other);

/* Adds the cell unless it is there, keeping the lowest first. */
void cc_cells_add(struct arena *arena, struct cells *cells, struct hex cell);
bool cc_cells_have(struct cells cells, struct hex cell);

#endif
