/* Typed lines as the orders of every seat, in the first phases of every game. */
#include "games/kit/orders.h"
#include "games/registry.h"
#include "started.h"
#include "table/parse/forms/stretches.h"

#define PHASES 2
/* Enough for every seat to have pieces that can move. */
#define OPENING_MOVES 12
#define MAX_MESSAGES 24

static bool check_orders(struct arena *arena, const struct game *game, const struct game_view *view,
			 struct strings orders)
{
	struct strings canonical = {0}, again = {0};
	struct refusal refusal = {0};

	if (!game->views->check(arena, view, orders, &canonical, &refusal)) {
		REQUIRE(refusal.reason);
		REQUIRE(refusal.order == WHOLE_SHEET || refusal.order < orders.count);
		return false;
	}
	/* The record keeps this spelling, and a replay must accept it. */
	REQUIRE(game->views->check(arena, view, canonical, &again, &refusal));
	REQUIRE(text_equal(strings_join(arena, canonical, ";"), strings_join(arena, again, ";")));
	return true;
}

static void send_from_every_seat(struct arena *arena, const struct game *game,
				 struct started *started, struct strings orders)
{
	FOR_EACH_SEAT (seat, started->setup.seats) {
		const struct game_view *view = game->rules->view(arena, started->state, seat);
		bool legal = check_orders(arena, game, view, orders);
		enum outcome outcome = send_orders(arena, game, started, seat, orders);

		REQUIRE(legal == (outcome != ORDERS_REFUSED));
	}
}

static void try_at_once(struct arena *arena, const struct game *game, struct strings orders)
{
	struct started started = start_game(arena, game);

	for (int phase = 0; phase < PHASES; phase++) {
		send_from_every_seat(arena, game, &started, orders);
		check_snapshot(arena, game, &started);
		pass_deadline(arena, game, &started);
	}
	check_snapshot(arena, game, &started);
}

/* Each order is a message of its own, so an input can be a game. A deadline might end it. */
static void try_in_turns(struct arena *arena, const struct game *game, struct strings orders)
{
	struct started started = start_game(arena, game);

	for (size_t i = 0; i < orders.count && i < MAX_MESSAGES; i++)
		send_from_every_seat(arena, game, &started, (struct strings){&orders.items[i], 1});
	check_snapshot(arena, game, &started);

	started = start_game(arena, game);
	for (size_t move = 0; move < OPENING_MOVES; move++)
		play_a_move(arena, game, &started, move);
	send_from_every_seat(arena, game, &started, orders);
	pass_deadline(arena, game, &started);
	check_snapshot(arena, game, &started);
}

/* Playing is slow, so a game gets only the inputs with something of its own in them. */
static bool is_meant_for(struct arena *arena, const struct game_views *views, struct strings orders)
{
	FOR_EACH (order, orders)
		if (order_word_find(views, text_slice(arena, *order, strcspn(*order, " :"))) ||
		    (views->forms && stretch_listed(arena, &(struct vocabulary){views}, *order)) ||
		    (views->is_bare_order && views->is_bare_order(*order)))
			return true;
	return false;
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
	for (const struct game *const *game = fuzzed_games(); *game; game++) {
		if (!is_meant_for(arena, (*game)->views, orders))
			continue;
		if ((*game)->views->in_turns)
			try_in_turns(arena, *game, orders);
		else
			try_at_once(arena, *game, orders);
	}
	arena_free(arena);
	return 0;
}
