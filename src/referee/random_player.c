#include "referee/random_player.h"

#include "games/kit/orders.h"

#define ATTEMPTS 8

#define ANY_OF(list, bot_random) (&(list).items[stream_below(bot_random, (uint32_t)(list).count)])

static const char *filled_in(struct arena *arena, const struct choice *choice,
			     struct stream *bot_random)
{
	struct buffer orders = {arena};

	buffer_add(&orders, choice->opening);
	FOR_EACH (field, choice->fields)
		if (!field->is_text)
			buffer_format(&orders, " %s", ANY_OF(field->values, bot_random)->words);
	return buffer_text(&orders);
}

/* A menu that gives nothing legal in a few attempts is left out. */
static const char *sheet_from(struct arena *arena, const struct game_views *views,
			      const struct game_view *view, struct menus menus,
			      struct stream *bot_random)
{
	const char *sheet = "";

	FOR_EACH (menu, menus) {
		for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
			const char *longer = text_format(
				arena, "%s;%s", sheet,
				filled_in(arena, ANY_OF(menu->choices, bot_random), bot_random));
			struct strings canonical;
			struct refusal refusal;

			if (views->check(arena, view, orders_split(arena, longer), &canonical,
					 &refusal)) {
				sheet = longer;
				break;
			}
		}
	}
	if (*sheet)
		return sheet;

	const struct menu *menu = ANY_OF(menus, bot_random);

	return ANY_OF(menu->choices, bot_random)->example;
}

struct strings random_player_orders(struct arena *arena, const struct game_views *views,
				    const struct game_view *view, struct stream *bot_random)
{
	if (views->in_turns) {
		struct strings moves = views->moves(arena, view);

		return orders_split(arena, moves.count ? *ANY_OF(moves, bot_random) : RESIGNATION);
	}

	struct menus menus = views->menus(arena, view);

	return orders_split(arena, menus.count ? sheet_from(arena, views, view, menus, bot_random)
					       : EMPTY_SHEET);
}
