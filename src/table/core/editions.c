#include "table/core/editions.h"

#include "games/lua/scripts.h"
#include "games/registry.h"
#include "store/games/scripts.h"
#include "table/core/settings.h"
#include "table/parse/vocabulary.h"

const struct game *edition_recall(struct db *db, const char *hash)
{
	const struct game *game = script_find(hash);
	const char *text = game || !hash ? NULL : script_stored_text(db, hash);

	if (!text)
		return game;

	struct arena *arena = arena_new();
	const struct message *wrong;

	game = script_load(arena, text, &wrong);
	arena_free(arena);
	return game && text_equal(game_edition(game), hash) ? game : NULL;
}

bool letter_recall(struct arena *arena, struct db *db, const char *text, struct letter *letter)
{
	if (!letter_read(arena, text, letter))
		return false;

	const struct game *edition =
		edition_recall(db, facts_get(&letter->game.options, SCRIPT_OPTION));

	letter->game.words = edition ? edition->views->game_id : NULL;
	return true;
}

const struct game *edition_newest(struct arena *arena, const struct game *game, int players,
				  struct facts *options, const struct message **wrong)
{
	const struct game *newest = game_find(game->id);
	struct facts kept = {0}, recalled;

	if (!newest || !newest->script) {
		*wrong = game_unknown(arena, game->id);
		return NULL;
	}
	/* An option that is gone is no loss if it was left as it came. */
	FOR_EACH (option, *options)
		if (!text_equal(option->key, SCRIPT_OPTION) &&
		    (options_find(newest->options, option->key) ||
		     !text_equal(option->value,
				 options_find(game->options, option->key)->fallback)))
			PUSH(arena, kept, *option);
	*wrong = options_recall(arena, newest->options, &kept, &recalled);
	if (!*wrong && players > newest->max_seats)
		*wrong = game_check_setup(
			arena, newest,
			&(struct game_setup){players, recalled, newest->rules_version});
	if (*wrong)
		return NULL;
	*options = recalled;
	return newest;
}

static struct strings order_openings(struct arena *arena, const struct game_views *views,
				     const struct language *language)
{
	struct translated_words translated =
		game_order_words(arena, &(struct vocabulary){views}, language);
	struct strings words = {0};

	for (const struct order_word *each = views->order_words; each->word; each++) {
		if (language == ENGLISH)
			PUSH(arena, words, each->word);
		FOR_EACH (word, translated)
			if (text_equal(word->english, each->word))
				PUSH(arena, words, word->folded);
	}
	return words;
}

void game_add_order_openings(struct arena *arena, const struct game *game, struct strings *words)
{
	for (const struct language *language = languages; language->code; language++) {
		struct strings more = order_openings(arena, game->views, language);

		FOR_EACH (word, more)
			PUSH(arena, *words, *word);
	}
}

void game_save_setup(struct arena *arena, struct db *db, const struct game *game,
		     const struct game_row *row)
{
	struct strings words = {0};

	game_row_save_setup(db, row);
	if (!game->script)
		return;
	game_add_order_openings(arena, game, &words);
	script_keep(db, row->id, game_edition(game), game->script, words);
	if (row->stage == STAGE_LOBBY)
		scripts_let_go(db, row->id, game_edition(game));
}

/* The first word of an order that is also a command in the same language, or NULL. */
static const char *clashing_word(struct arena *arena, const struct game *game)
{
	for (const struct language *language = languages; language->code; language++) {
		struct strings words = order_openings(arena, game->views, language);

		FOR_EACH (word, words)
			if (language == ENGLISH
				    ? is_platform_word(*word) && !text_equal(*word, EMPTY_SHEET)
				    : order_word_to_english(
					      arena, translated_words_of(language, COMMAND_SCOPE),
					      *word, 0) != NULL)
				return *word;
	}
	return NULL;
}

const struct message *edition_clash(struct arena *arena, const struct game *game)
{
	const struct option_spec *const settings[] = {table_options, NULL};
	const char *word = clashing_word(arena, game);
	struct facts unused;

	for (const struct option_spec *spec = game->options; spec->name; spec++)
		if (options_find(table_options, spec->name))
			return MESSAGE(arena, "script.clash.option", ARG_TEXT("name", spec->name));
	if (word)
		return MESSAGE(arena, "script.clash.order", ARG_TEXT("word", word));

	const struct message *wrong =
		game->usual_settings
			? options_read(arena, settings, text_words(arena, game->usual_settings),
				       &unused)
			: NULL;

	return wrong ? MESSAGE(arena, "script.clash.settings", ARG_MESSAGE("reason", wrong)) : NULL;
}
