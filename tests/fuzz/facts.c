/* Facts as a whole position of every game, and as corrections to a game that has started. */
#include "games/registry.h"
#include "started.h"

static void check_position(struct arena *arena, const struct game *game, struct started started,
			   const struct facts *facts)
{
	const struct message *wrong = NULL;
	const viewer_t viewers[] = {VIEWER_PUBLIC, 1, started.setup.seats, VIEWER_GM};

	started.state = game->rules->read(arena, &started.setup, facts, &wrong);
	if (!started.state) {
		REQUIRE(wrong);
		return;
	}
	for (size_t i = 0; i < COUNT_OF(viewers); i++) {
		const struct game_view *view = game->rules->view(arena, started.state, viewers[i]);

		game->views->describe(arena, view, DEPTH_WHOLE);
		game->views->menus(arena, view);
		view_pictures(arena, game->views, view, DEPTH_RECENT);
	}
	if (game->views->in_turns) {
		play_a_move(arena, game, &started, facts->count);
		check_snapshot(arena, game, &started);
	}
	pass_deadline(arena, game, &started);
	check_snapshot(arena, game, &started);
}

static void check_facts(struct arena *arena, const struct facts *facts)
{
	const char *written = facts_write(arena, facts);
	struct facts again = {0};

	REQUIRE(!facts_read(arena, written, &again));
	REQUIRE(text_equal(facts_write(arena, &again), written));
	for (const struct game *const *game = games_listed(); *game; game++) {
		struct started started = start_game(arena, *game);
		struct facts corrected = (*game)->rules->write(arena, started.state);

		FOR_EACH (fact, *facts)
			facts_set(arena, &corrected, fact->key, fact->value);
		check_position(arena, *game, started, facts);
		check_position(arena, *game, started, &corrected);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct facts facts = {0};

	if (!facts_read(arena, text_clean(arena, (const char *)data, size), &facts))
		check_facts(arena, &facts);
	arena_free(arena);
	return 0;
}
