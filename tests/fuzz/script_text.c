/* Any text as a game in Lua. */
#include "script_play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct fact file = {"game.lua", text_clean(arena, (const char *)data, size)};
	const struct message *wrong;

	REQUIRE(sodium_init() >= 0);

	const struct game *game =
		script_load(arena, script_text(arena, "fuzzed", (struct facts){&file, 1}), &wrong);

	if (game) {
		struct started started = start_game(arena, game);

		if (!has_failed(arena))
			play_script(arena, game, &started);
		script_unload(game);
	} else {
		check_words(arena, wrong);
	}
	arena_free(arena);
	return 0;
}
