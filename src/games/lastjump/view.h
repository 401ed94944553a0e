/* What one viewer knows of a game of Last Jump, and the functions that work from that alone. */
#ifndef TURNPOST_GAMES_LASTJUMP_VIEW_H
#define TURNPOST_GAMES_LASTJUMP_VIEW_H

#include "games/lastjump/model/pieces.h"
#include "games/lastjump/model/timeline.h"

/* Whatever the viewer does not know is zero. */
struct lj_view {
	viewer_t viewer;
	struct lj_board board;
	set_t known_holdings, known_loyalties;
	struct holding holdings[MAX_CREW + 1];
	struct plot plot;
	struct route routes[MAX_ROUTES];
	int prefer;
	bool knows_deck;
	struct deck deck;
	struct timeline timeline;
};

static inline const struct lj_view *lj_view_of(const struct game_view *view)
{
	return (const struct lj_view *)view;
}

extern const struct game_views lj_views;

struct facts lj_view_facts(struct arena *arena, const struct lj_view *view);

/*
 * Judges each fact's form, and that the viewer's facts are all there, but not whether they agree
 * with each other. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *lj_view_read(struct arena *arena, const struct game_setup *setup,
					      viewer_t viewer, const struct facts *facts,
					      struct lj_view *view);

/* Judges a sheet of the viewing seat. */
MUST_CHECK bool lj_check_sheet(struct arena *arena, const struct lj_view *view,
			       struct lj_sheet sheet, struct refusal *refusal);
/* Reads the orders into `sheet`, and judges them. */
MUST_CHECK bool lj_check(struct arena *arena, const struct lj_view *view, struct strings orders,
			 struct lj_sheet *sheet, struct refusal *refusal);

struct menus lj_menus(struct arena *arena, const struct game_view *opaque);
struct briefing lj_describe(struct arena *arena, const struct game_view *opaque, enum depth depth);
struct sections lj_describe_position(struct arena *arena, const struct lj_view *view);
struct sections lj_describe_past(struct arena *arena, const struct lj_view *view, enum depth depth);
struct pictures lj_draw(struct arena *arena, const struct game_view *opaque, enum depth depth);
struct strings lj_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random);

#endif
