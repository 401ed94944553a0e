/* The view half. Each function is the one of that name in games/view.h. */
#ifndef TURNPOST_GAMES_VORCEPT_VIEWS_H
#define TURNPOST_GAMES_VORCEPT_VIEWS_H

#include "games/vorcept/duel.h"

extern const struct game_views vc_vorcept_views, vc_pit_views;

struct menus vc_menus(struct arena *arena, const struct game_view *opaque);
struct briefing vc_describe(struct arena *arena, const struct game_view *opaque, enum depth depth);
struct pictures vc_draw(struct arena *arena, const struct game_view *opaque, enum depth depth);
MUST_CHECK bool vc_compose(struct arena *arena, const struct game_view *opaque,
			   struct strings clicks, struct draft *draft);
struct strings vc_bot(struct arena *arena, const struct game_view *opaque, struct stream *whim);

/* The board in letters, for plain text. */
struct strings vc_diagram(struct arena *arena, const struct position *position);

#endif
