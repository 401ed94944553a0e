/* What one viewer knows of a campaign, and the functions that work from that alone. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_VIEW_H
#define TURNPOST_GAMES_NEUTRONIUM_VIEW_H

#include "games/neutronium/model/round.h"

/* Whatever the viewer does not know is empty. */
struct nt_view {
	viewer_t viewer;
	struct nt_board board;
	struct chronicle chronicle;
	struct nt_sheet sheets[MAX_PLAYERS + 1];
	struct faces dice;
};

static inline const struct nt_view *nt_view_of(const struct game_view *view)
{
	return (const struct nt_view *)view;
}

static inline bool nt_is_playing(const struct nt_view *view)
{
	return viewer_is_seat(view->viewer) && !view->board.over;
}

extern const struct game_views nt_views;

struct facts nt_view_facts(struct arena *arena, const struct nt_view *view);
/* Both return NULL, or what is wrong. Reading includes the check. */
MUST_CHECK const struct message *nt_view_read(struct arena *arena, const struct game_setup *setup,
					      const struct facts *facts, struct nt_view *view);
MUST_CHECK const struct message *nt_check_board(struct arena *arena, const struct nt_board *board);

struct briefing nt_describe(struct arena *arena, const struct game_view *opaque, enum depth depth);
/* The odds of every attack that the seat's armies can reach this round. */
struct section nt_describe_attacks(struct arena *arena, const struct nt_board *board, seat_t seat);
struct strings nt_diagram(struct arena *arena, const struct nt_board *board);

struct menus nt_menus(struct arena *arena, const struct game_view *opaque);
MUST_CHECK bool nt_follow_clicks(struct arena *arena, const struct game_view *opaque,
				 struct strings clicks, struct draft *draft);
struct strings nt_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random);

#endif
