/*
 * The pictures. A page folds a reader's secrets away, so these show only what everyone knows, and
 * are the same for all viewers.
 */
#ifndef TURNPOST_GAMES_LASTJUMP_SHOW_DRAW_H
#define TURNPOST_GAMES_LASTJUMP_SHOW_DRAW_H

#include "games/lastjump/show/phrases.h"
#include "games/lastjump/view.h"

#define MARGIN 12
#define INNER_WIDTH (PICTURE_WIDTH - 2 * MARGIN)
#define SMALL_LETTERS SMALLEST_LETTERS
#define LARGE_LETTERS 22

/* Each has a shape of its own, so that none is told by its colour alone. */
enum sign {
	SIGN_NONE,
	SIGN_BLAST,
	SIGN_RUIN,
	SIGN_WRECK,
	SIGN_FIGHTER,
	SIGN_TARGET,
	SIGN_GUARD,
	SIGN_NEXT_GUARD,
	SIGN_BAN,
	SIGN_NEXT_BAN,
	SIGN_TRESPASS,
	SIGN_REPAIR,
	SIGN_CLEAR,
	SIGN_FOUND,
	SIGN_MINE,
	SIGN_PRESIDENT,
	SIGN_ADMIRAL,
	SIGN_CYBORG,
	SIGNS,
};

/* A picture that is filled from the top down, and whose height is how far that has come. */
struct panel {
	struct arena *arena;
	struct picture *picture;
	bool shows[SIGNS];
};

struct panel lj_panel_new(struct arena *arena, const struct message *title);
/* Returns the top of a new band of the picture. */
double lj_panel_band(struct panel *panel, double height);
/* Ends it with a key to the signs that it shows. */
struct picture *lj_panel_finish(struct panel *panel);

void lj_draw_sign(struct panel *panel, struct point centre, enum sign sign);
void lj_draw_token(struct panel *panel, struct point centre, double radius, seat_t seat);
/* The colour's name on a card, after the count unless that is negative. */
void lj_draw_card(struct panel *panel, struct point top_left, double width, enum colour colour,
		  int count);

void lj_draw_hull(struct panel *panel, const struct lj_board *board);
/* Returns NULL before the first count. */
struct picture *lj_draw_votes(struct arena *arena, const struct lj_board *board);
struct picture *lj_draw_timeline(struct arena *arena, const struct lj_view *view, int last_day);

#endif
