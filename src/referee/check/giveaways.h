/*
 * Decides whether a telling gives a secret away. A step is taken many times over with one thing
 * varied. A secret is given away if a word of the telling follows it through all the outcomes,
 * while it stays hidden from the hearer, and nothing that the hearer sees follows it too.
 */
#ifndef TURNPOST_REFEREE_CHECK_GIVEAWAYS_H
#define TURNPOST_REFEREE_CHECK_GIVEAWAYS_H

#include "games/lua/state.h"

enum varied {
	VARIED_SECRET, /* one fact that is hidden from the hearer */
	VARIED_START,  /* the chance of the start */
	VARIED_CHANCE, /* the chance of a phase */
	VARIED_ORDERS, /* another seat's */
};

struct outcomes {
	enum varied varied;
	const struct script_state *before;           /* NULL for the start */
	LIST_OF(const struct script_state *) afters; /* the real one first; none is over */
};

/* The telling is one of the real outcome's. Returns the secret as it stands there, or NULL. */
const struct fact *secret_given_away(struct arena *arena, const struct outcomes *outcomes,
				     viewer_t hearer, const struct telling *telling);

const char *view_as_text(struct arena *arena, const struct script_state *state, viewer_t viewer);

#endif
