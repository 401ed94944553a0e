/* In every language, an order as we show it is read back as the same order. */
#include "games/tour.h"
#include "unit/unit.h"

#include "base/catalogue.h"
#include "base/glossary.h"
#include "games/orders.h"
#include "table/reading.h"

static const struct limits limits = {.typed_lines = 100, .talk_bytes = 1000};

static const char *meaning_of(const struct stop *stop, const struct game_view *view,
			      const char *typed)
{
	struct lexicon lexicon = {stop->game->views};
	struct strings canonical = {0};
	struct reading reading;
	struct refusal refusal;

	FOR_EACH_SEAT (seat, stop->setup->seats)
		PUSH(stop->arena, lexicon.nicks, text_format(stop->arena, "nick%d", seat));
	assert_null(reading_make(stop->arena, &lexicon, WHO_PLAYER, &limits, typed, &reading));
	if (reading.commands.count || reading.unread.count ||
	    !lexicon.views->check(stop->arena, view, reading.orders, &canonical, &refusal))
		fail_msg("%s in %s does not take \"%s\"", stop->game->id, language_in_use()->code,
			 typed);
	return strings_join(stop->arena, canonical, "; ");
}

static void try_example(const struct stop *stop, const struct game_view *view, const char *example)
{
	const char *meaning = meaning_of(stop, view, example);

	for (const struct language *language = ENGLISH + 1; language->code; language++) {
		language_use(language);

		const char *shown = glossary_show(stop->arena, stop->game->id, example);

		assert_string_equal(meaning_of(stop, view, shown), meaning);
		assert_string_equal(meaning_of(stop, view, text_fold(stop->arena, shown)), meaning);
		assert_string_equal(meaning_of(stop, view, example), meaning);
	}
	language_use(ENGLISH);
}

static void visit(const struct stop *stop)
{
	seat_t seat = 1 + (seat_t)stream_below(stop->whim, stop->setup->seats);
	const struct game_view *view = stop->game->rules->view(stop->arena, stop->state, seat);
	struct menus menus = stop->game->views->menus(stop->arena, view);

	FOR_EACH (menu, menus)
		FOR_EACH (choice, menu->choices)
			try_example(stop, view, choice->example);
}

static void examples_mean_the_same_in_every_language(void **state)
{
	(void)state;
	tour(1, visit);
}

static void assert_glossed(struct arena *arena, const struct game *game, const char *word)
{
	const char *id = text_format(arena, "%s.word.%s", game->id, word);

	if (!catalogue_has(id))
		fail_msg("no wording for %s", id);
}

static void every_word_of_every_game_has_a_gloss_of_its_own(void **state)
{
	for (const struct game *const *game = games; *game; game++) {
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
