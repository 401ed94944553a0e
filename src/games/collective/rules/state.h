/* The real position, with every secret. Only the files of this folder may include this. */
#ifndef TURNPOST_GAMES_COLLECTIVE_RULES_STATE_H
#define TURNPOST_GAMES_COLLECTIVE_RULES_STATE_H

#include "games/api/game.h"
#include "games/collective/view.h"

struct cc_state {
	struct cc_board board;
};

static inline const struct cc_board *cc_truth(const struct game_state *state)
{
	return &((const struct cc_state *)state)->board;
}

static inline struct cc_board *cc_truth_to_change(struct game_state *state)
{
	return &((struct cc_state *)state)->board;
}

/* These are the `view`, `redeal` and `read` of game.h. */
const struct game_view *cc_view_for(struct arena *arena, const struct game_state *state,
				    viewer_t viewer);
void cc_redeal(struct arena *arena, struct game_state *state, viewer_t viewer, enum redeal what,
	       struct stream *stream);
MUST_CHECK struct game_state *cc_state_read(struct arena *arena, const struct game_setup *setup,
					    const struct facts *facts,
					    const struct message **wrong);

#endif
