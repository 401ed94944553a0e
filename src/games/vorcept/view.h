/* The view half. Each function is the one of that name in games/api/view.h. */
#ifndef TURNPOST_GAMES_VORCEPT_VIEW_H
#define TURNPOST_GAMES_VORCEPT_VIEW_H

#include "games/vorcept/model/duel.h"

extern const struct game_views vc_vorcept_views, vc_pit_views;

struct menus vc_menus(struct arena *arena, const struct game_view *opaque);
struct briefing vc_describe(struct arena *arena, const struct game_view *opaque, enum depth depth);
struct pictures vc_draw(struct arena *arena, const struct game_view *opaque, enum depth depth);
MUST_CHECK bool vc_follow_clicks(struct arena *arena, const struct game_view *opaque,
				 struct strings clicks, struct draft *draft);
struct strings vc_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random);

/* The board in letters, for plain text. */
struct strings vc_diagram(struct arena *arena, const struct position *position);

#endif
