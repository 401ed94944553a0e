/* The whole truth of a game. Only the files of the rules half, in this folder, include this. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_RULES_STATE_H
#define TURNPOST_GAMES_NEUTRONIUM_RULES_STATE_H

#include "games/neutronium/view.h"

struct nt_state {
	struct nt_board board;
	struct chronicle chronicle;
	struct nt_sheet sheets[MAX_PLAYERS + 1];
	struct faces dice;
};

/* These are the `view` and `redeal` of game.h. */
const struct game_view *nt_view_for(struct arena *arena, const struct game_state *opaque,
				    viewer_t viewer);
void nt_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer, enum redeal what,
	       struct stream *stream);

#endif
