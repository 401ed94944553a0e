/* How cells and orders are spelt. */
#ifndef TURNPOST_GAMES_VORCEPT_ORDERS_NOTATION_H
#define TURNPOST_GAMES_VORCEPT_ORDERS_NOTATION_H

#include "games/vorcept/model/action.h"

#define OFFER_DRAW "offer draw"
#define ACCEPT_DRAW "accept draw"
#define DECLINE_DRAW "decline draw"

enum intent {
	ACT,
	OFFER,
	ACCEPT,
	DECLINE,
	RESIGN
};

struct vc_step {
	enum intent intent;
	struct vc_action action;
	size_t order; /* the index of the typed order that held it */
};

struct steps {
	struct vc_step *items;
	size_t count;
};

const char *vc_cell_name(struct arena *arena, cell_t cell);
/* Gives NO_CELL unless the word names a cell of the hexagon. */
cell_t vc_cell_named(const struct position *position, const char *word);
/* Gives NO_KIND unless the word names a kind of this game. */
enum kind vc_kind_named(const struct position *position, const char *word);

const char *vc_action_text(struct arena *arena, struct vc_action action);
const char *vc_step_text(struct arena *arena, const struct vc_step *step);

/*
 * Adds the steps of one typed order, which may hold several since commas are lost on the way.
 * Returns NULL, or why it cannot be read.
 */
MUST_CHECK const struct message *vc_read_steps(struct arena *arena, const struct position *position,
					       const char *order, size_t index,
					       struct steps *steps);

bool vc_is_bare_order(const char *order);

#endif
