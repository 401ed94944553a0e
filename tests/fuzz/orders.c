/* Typed lines as the orders of every seat, in the first phases of every game. */
#include "games/orders.h"
#include "started.h"

#define PHASES 2

static void check_orders(struct arena *arena, const struct game *game, const struct game_view *view,
			 struct strings orders)
{
	struct strings canonical = {0}, again = {0};
	struct refusal refusal = {0};

	if (!game->views->check(arena, view, orders, &canonical, &refusal)) {
		REQUIRE(refusal.reason);
		REQUIRE(refusal.order == WHOLE_SHEET || refusal.order < orders.count);
		return;
	}
	/* The record keeps this spelling, and a replay must accept it. */
	REQUIRE(game->views->check(arena, view, canonical, &again, &refusal));
	REQUIRE(text_equal(strings_join(arena, canonical, ";"), strings_join(arena, again, ";")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct strings lines = text_split(arena, text_slice(arena, (const char *)data, size), '\n');
	struct strings orders = {0};

	FOR_EACH (line, lines) {
		struct strings split = orders_split(arena, *line);

		FOR_EACH (order, split)
			PUSH(arena, orders, *order);
	}
	for (const struct game *const *game = games; *game && orders.count; game++) {
		for (size_t phases = 0; phases < PHASES; phases++) {
			struct started started = start_game(arena, *game, phases);

			FOR_EACH_SEAT (seat, started.setup.seats)
				check_orders(arena, *game,
					     (*game)->rules->view(arena, started.state, seat),
					     orders);
		}
	}
	arena_free(arena);
	return 0;
}
