/* The whole truth of a game. Only the files of the rules half, in this folder, include this. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_RULES_STATE_H
#define TURNPOST_GAMES_NEUTRONIUM_RULES_STATE_H

#include "games/neutronium/view.h"

struct nt_state {
	struct board board;
	struct chronicle chronicle;
	struct sheet sheets[MAX_PLAYERS + 1];
	struct faces dice;
};

void nt_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer, enum redeal what,
	       struct stream *stream);

#endif
