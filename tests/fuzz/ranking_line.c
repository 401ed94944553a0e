/* What names seats outside orders: a ranking of them, and the readers of a letter. */
#include "table/parse/talk/ranking_line.h"

#include "fuzz.h"
#include "games/registry.h"
#include "table/commands/commands.h"
#include "table/parse/talk/addressees.h"

static void check_ranking(struct arena *arena, const struct vocabulary *vocabulary,
			  const char *text)
{
	struct ranking ranking;
	audience_t named = {0};

	if (ranking_parse(arena, vocabulary->seat_spellings, text, &ranking))
		return;
	FOR_EACH (seat, ranking)
		audience_add(&named, *seat);
	REQUIRE((size_t)audience_size(named) == ranking.count);
	REQUIRE(audience_within(named, audience_up_to((seat_t)vocabulary->nicks.count)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct limits limits = {.typed_lines = 50, .talk_bytes = 4000};
	struct arena *arena = arena_new();
	const struct game *game = game_find("diplomacy");
	const char *text = text_clean(arena, (const char *)data, size), *letter;
	struct vocabulary vocabulary = {
		game->views, text_words(arena, "Ann Bob Will Żaneta Анна Al Jo"),
		.seat_spellings = seat_spellings_of(
			arena, (struct strings){(const char **)game->seat_names, game->max_seats}),
		.is_lobby = size % 2};
	const char *within = ranking_within(arena, vocabulary.seat_spellings, text);
	struct parsed_message parsed;

	REQUIRE(!within || ranking_after_opening(arena, vocabulary.seat_spellings, within));
	check_ranking(arena, &vocabulary, text);
	if (!message_parse(arena, &all_commands, &vocabulary, WHO_PLAYER, &limits, text, &parsed)) {
		FOR_EACH (command, parsed.commands) {
			if (command->spec->traits & RANKS_SEATS)
				check_ranking(arena, &vocabulary, command->text);
			if ((command->spec->traits & TAKES_TEXT) &&
			    addressees_of_unsigned(arena, &vocabulary, command, &letter).count)
				REQUIRE(!letter || g_utf8_validate(letter, -1, NULL));
		}
	}
	arena_free(arena);
	return 0;
}
