/* The whole truth of a game. Only the files of the rules half, in this folder, include this. */
#ifndef TURNPOST_GAMES_LASTJUMP_RULES_STATE_H
#define TURNPOST_GAMES_LASTJUMP_RULES_STATE_H

#include "games/api/game.h"
#include "games/lastjump/view.h"

struct lj_state {
	struct lj_board board;
	struct holding holdings[MAX_CREW + 1];
	struct plot plot;
	struct route routes[MAX_ROUTES]; /* the board has their number */
	int prefer;                      /* 0 until the admiral says */
	struct deck deck;
	struct timeline timeline;
};

const struct lj_view *lj_view_for(struct arena *arena, const struct lj_state *state,
				  viewer_t viewer);

/* Returns NULL, with the reason, unless the rules can go on from the position. */
MUST_CHECK struct lj_state *lj_state_read(struct arena *arena, const struct game_setup *setup,
					  const struct facts *facts, const struct message **wrong);

void lj_redeal(struct arena *arena, struct lj_state *state, viewer_t viewer, enum redeal what,
	       struct stream *stream);

/* L2: draws the cyborgs from among the candidates. */
set_t lj_draw_cyborgs(const struct settings *settings, set_t candidates, struct stream *stream);
bool lj_hold_both_first_seats(set_t cyborgs);
struct jump_card lj_draw_jump_card(struct stream *stream);
struct deck lj_shuffled_deck(struct stream *stream);

#endif
