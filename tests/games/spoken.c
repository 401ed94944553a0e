/* In every language, an order as we show it is read back as the same order. */
#include "games/random_play.h"
#include "unit/unit.h"

#include "games/kit/orders.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "i18n/order_words.h"
#include "table/commands/commands.h"
#include "table/parse/message.h"

static const struct limits limits = {.typed_lines = 100, .talk_bytes = 1000};

static int examples_tried;

static const char *meaning_of(const struct played_position *position, const struct game_view *view,
			      const char *typed)
{
	struct vocabulary vocabulary = {
		position->game->views,
		.names = view_names(position->arena, position->game->views, view)};
	struct strings canonical = {0};
	struct parsed_message parsed;
	struct refusal refusal;

	FOR_EACH_SEAT (seat, position->setup->seats)
		PUSH(position->arena, vocabulary.nicks,
		     text_format(position->arena, "nick%d", seat));
	assert_null(message_parse(position->arena, &all_commands, &vocabulary, WHO_PLAYER, &limits,
				  typed, &parsed));
	if (parsed.commands.count || parsed.unread.count ||
	    !vocabulary.views->check(position->arena, view, parsed.orders, &canonical, &refusal))
		fail_msg("%s in %s does not take \"%s\" in:\n%s", position->game->id,
			 language_in_use()->code, typed, state_text(position, position->state));
	return strings_join(position->arena, canonical, "; ");
}

static void try_example(const struct played_position *position, const struct game_view *view,
			const char *example)
{
	const char *meaning = meaning_of(position, view, example);

	for (const struct language *language = ENGLISH + 1; language->code; language++) {
		language_use(language);

		const char *shown =
			order_words_show(position->arena, position->game->views->game_id, example);

		assert_string_equal(meaning_of(position, view, shown), meaning);
		assert_string_equal(meaning_of(position, view, text_fold(position->arena, shown)),
				    meaning);
		examples_tried++;
		assert_string_equal(meaning_of(position, view, example), meaning);
	}
	language_use(ENGLISH);
}

static void inspect(const struct played_position *position)
{
	seat_t seat = 1 + (seat_t)stream_below(position->bot_random, position->setup->seats);
	const struct game_view *view =
		position->game->rules->view(position->arena, position->state, seat);
	struct menus menus = position->game->views->menus(position->arena, view);

	FOR_EACH (menu, menus)
		FOR_EACH (choice, menu->choices)
			try_example(position, view, choice->example);
}

static void examples_mean_the_same_in_every_language(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		examples_tried = 0;
		play_game_at_random(game, 1, inspect);
		if (!game->views->is_adjudicated)
			assert_some(game, examples_tried);
	}
}

static void assert_glossed(struct arena *arena, const struct game *game, const char *word)
{
	const char *id = text_format(arena, "%s.word.%s", game->views->game_id, word);

	if (!catalogue_has(id))
		fail_msg("no wording for %s", id);
}

static void every_word_of_every_game_has_a_gloss_of_its_own(void **state)
{
	for (const struct game *const *game = games_listed(); *game; game++) {
		/* A script's translations are optional. */
		if ((*game)->script)
			continue;

		struct strings vocabulary = text_words(*state, (*game)->views->vocabulary);

		FOR_EACH (word, vocabulary)
			assert_glossed(*state, *game, *word);
		for (const struct order_word *each = (*game)->views->order_words; each->word;
		     each++)
			assert_glossed(*state, *game, each->word);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(examples_mean_the_same_in_every_language),
		UNIT(every_word_of_every_game_has_a_gloss_of_its_own),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
