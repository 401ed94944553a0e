/* What a script hands back to C: hostile.lua spoils its results as the input tells it to. */
#include "model/script_files.h"
#include "script_play.h"

#define LONGEST_TAPE 200

static const struct game *hostile_game(struct arena *arena)
{
	static const struct game *game;
	const struct message *wrong;
	struct facts files;
	const char *id;

	if (game)
		return game;

	const char *folder = arena_adopt(arena, g_path_get_dirname(__FILE__), g_free);

	REQUIRE(sodium_init() >= 0);
	REQUIRE(!script_files_read(arena, text_format(arena, "%s/hostile.lua", folder), &id,
				   &files));
	REQUIRE(game = script_load(arena, script_text(arena, id, files), &wrong));
	return game;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	const struct game *game = hostile_game(arena);
	struct started started = start_game(arena, game);
	struct facts facts = game->rules->write(arena, started.state);
	const struct message *wrong;

	REQUIRE(!has_failed(arena));
	facts_set(arena, &facts, "tape",
		  text_format(arena, "x%s", text_hex(arena, data, MIN(size, LONGEST_TAPE))));
	started.state = game->rules->read(arena, &started.setup, &facts, &wrong);
	if (started.state)
		play_script(arena, game, &started);
	else
		check_words(arena, wrong);
	arena_free(arena);
	return 0;
}
