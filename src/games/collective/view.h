/* What one viewer knows, and all that is worked out from it. */
#ifndef TURNPOST_GAMES_COLLECTIVE_VIEW_H
#define TURNPOST_GAMES_COLLECTIVE_VIEW_H

#include "games/collective/model/board.h"

/* On this board a ship that the viewer cannot tell is a SHIP, and a hidden trap is missing. */
struct cc_view {
	viewer_t viewer;
	struct cc_board board;
};

extern const struct game_views cc_views;

static inline const struct cc_view *cc_view_of(const struct game_view *view)
{
	return (const struct cc_view *)view;
}

static inline bool cc_knows_secrets(const struct cc_board *board, viewer_t viewer, seat_t seat)
{
	return viewer == seat || viewer == VIEWER_GM || cc_is_over(board);
}

/* None unless it is the viewer's turn. */
struct cc_actions cc_open_actions(struct arena *arena, const struct cc_view *view);

struct facts cc_write_facts(struct arena *arena, const struct cc_board *board, viewer_t viewer);
/* Checks each fact, but not the position as a whole. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *cc_read_facts(struct arena *arena, const struct game_setup *setup,
					       const struct facts *facts, struct cc_board *board);

/* Gives the action that the orders stand for, or NO_ACTION for a resignation. */
MUST_CHECK bool cc_check(struct arena *arena, const struct cc_view *view, struct strings orders,
			 struct cc_action *action, struct refusal *refusal);

struct menus cc_menus(struct arena *arena, const struct game_view *opaque);
struct briefing cc_describe(struct arena *arena, const struct game_view *opaque, enum depth depth);
struct strings cc_diagram(struct arena *arena, const struct cc_board *board);
struct pictures cc_draw(struct arena *arena, const struct game_view *view, enum depth depth);
MUST_CHECK bool cc_follow_clicks(struct arena *arena, const struct game_view *opaque,
				 struct strings clicks, struct draft *draft);
struct strings cc_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random);

#endif
