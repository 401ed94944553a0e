/* What a view puts into words, as one flat list. */
#ifndef TURNPOST_REFEREE_SHOWING_H
#define TURNPOST_REFEREE_SHOWING_H

#include "referee/match.h"

NAMED_LIST(rows, struct row);

/* All of it but the primer. A heading is a row with only a label. */
struct rows briefing_rows(struct arena *arena, const struct briefing *briefing);
/* The titles, and the labels of the choices, their fields and their values. */
struct messages menus_labels(struct arena *arena, struct menus menus);

/*
 * The viewer's news, briefing and orders, as lines of text. It calls the view's other functions
 * too, so that a script fails here if it would on a page.
 */
struct strings shown_lines(struct arena *arena, const struct match *match, viewer_t viewer,
			   struct events news);

/*
 * The first sentence of the text that starts with one of the game's order words or these commands,
 * up to the text's end; or NULL. Quoted in a reply, it could be taken for an order.
 */
const char *sentence_like_order(struct arena *arena, const struct game_views *views,
				struct strings commands, const char *text);

#endif
