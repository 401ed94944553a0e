/* Facts as a whole position of every game, and as corrections to a game that has started. */
#include "started.h"

static void check_position(struct arena *arena, const struct game *game,
			   const struct started *started, const struct facts *facts)
{
	const struct message *wrong = NULL;
	struct game_state *state = game->rules->read(arena, &started->setup, facts, &wrong);
	const viewer_t viewers[] = {VIEWER_PUBLIC, 1, started->setup.seats, VIEWER_GM};
	struct events events = {0};

	if (!state) {
		REQUIRE(wrong);
		return;
	}
	for (size_t i = 0; i < COUNT_OF(viewers); i++)
		game->views->describe(arena, game->rules->view(arena, state, viewers[i]),
				      DEPTH_WHOLE);
	if (!game->rules->is_over(state))
		game->rules->resolve(arena, state, &started->chance, &events);

	/* A snapshot that could not be read back would strand the game. */
	struct facts snapshot = game->rules->write(arena, state);

	REQUIRE(game->rules->read(arena, &started->setup, &snapshot, &wrong));
}

static void check_facts(struct arena *arena, const struct facts *facts)
{
	const char *written = facts_write(arena, facts);
	struct facts again = {0};

	REQUIRE(!facts_read(arena, written, &again));
	REQUIRE(text_equal(facts_write(arena, &again), written));
	for (const struct game *const *game = games; *game; game++) {
		struct started started = start_game(arena, *game, 0);
		struct facts corrected = (*game)->rules->write(arena, started.state);

		FOR_EACH (fact, *facts)
			facts_set(arena, &corrected, fact->key, fact->value);
		check_position(arena, *game, &started, facts);
		check_position(arena, *game, &started, &corrected);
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
