/* Every game, given damaged orders and positions along seeded random games. */
#include "base/catalogue.h"
#include "games/orders.h"
#include "games/promises.h"
#include "unit/unit.h"

/* Drops, doubles or replaces one word. */
static const char *mangled(const struct stop *stop, const char *text, struct strings spares)
{
	struct strings words = text_words(stop->arena, text);
	const char *spare = spares.items[stream_below(stop->whim, spares.count)];

	if (!words.count)
		return spare;

	const char **word = &words.items[stream_below(stop->whim, words.count)];
	const char *changes[] = {"", spare, spare, text_format(stop->arena, "%s %s", *word, spare)};

	*word = changes[stream_below(stop->whim, COUNT_OF(changes))];
	return strings_join(stop->arena,
			    text_words(stop->arena, strings_join(stop->arena, words, " ")), " ");
}

static struct strings spare_words(const struct stop *stop)
{
	struct strings words = text_words(
		stop->arena,
		text_format(stop->arena,
			    "0 1 1 2 2 3 4 5 9 10 15 16 -1 1000 2147483647 99999999999999999999 "
			    "1y 99999999999999999999w | / ; %%s é none %s",
			    stop->game->views->vocabulary));

	for (const struct order_word *each = stop->game->views->order_words; each->word; each++)
		PUSH(stop->arena, words, each->word);
	return words;
}

static void visit_with_bad_orders(const struct stop *stop)
{
	struct game_state *scratch = copy_state(stop, stop->state);
	struct strings spares = spare_words(stop);
	seat_t seat = any_seat(stop);
	const char *before = state_text(stop, scratch);
	/* Another seat's menus hold orders that are well formed and often illegal. */
	struct menus menus = stop->game->views->menus(stop->arena, view_at(stop, any_seat(stop)));

	for (int attempt = 0; attempt < 20; attempt++) {
		const char *line = strings_join(
			stop->arena, random_orders(stop->arena, menus, stop->whim), " ; ");

		if (attempt % 2)
			line = mangled(stop, line, spares);
		if (is_taken(stop, &scratch, seat, orders_split(stop->arena, line)))
			before = state_text(stop, scratch);
	}
	assert_string_equal(state_text(stop, scratch), before);
}

static void bad_orders_are_refused_in_words_and_change_nothing(void **state)
{
	(void)state;
	tour(2, visit_with_bad_orders);
}

/* A position that `read` takes must be one from which the game can go on. */
static void play_on(const struct stop *stop, struct game_state *state)
{
	struct match match = {stop->arena, {stop->game, *stop->setup}, state, stop->chance};

	if (!match_is_over(&match) && match_pace(&match).timing != UNTIMED &&
	    !match_pace(&match).silence_ends_game)
		match_resolve(&match, NULL);
	/* A bot that searches is slow. */
	if (!match_is_over(&match) &&
	    (!stop->game->views->in_turns || stream_below(stop->whim, 8) == 0))
		assert_null(match_let_bots_play(&match));
	assert_string_equal(state_text(stop, copy_state(stop, state)), state_text(stop, state));
}

static void visit_with_bad_facts(const struct stop *stop)
{
	struct strings spares = spare_words(stop);

	for (int attempt = 0; attempt < 8; attempt++) {
		struct facts facts = stop->game->rules->write(stop->arena, stop->state);
		struct fact *fact = &facts.items[stream_below(stop->whim, facts.count)];
		const struct message *wrong = NULL;

		if (attempt == 0)
			facts_unset(&facts, fact->key);
		else if (attempt == 1)
			fact->key = mangled(stop, fact->key, spares);
		else
			fact->value = mangled(stop, fact->value, spares);

		struct game_state *state =
			stop->game->rules->read(stop->arena, stop->setup, &facts, &wrong);

		if (state) {
			play_on(stop, state);
		} else {
			assert_non_null(wrong);
			assert_well_worded(stop, message_words(stop->arena, wrong, NULL));
		}
	}
}

static void a_damaged_position_is_refused_or_playable(void **state)
{
	(void)state;
	tour(2, visit_with_bad_facts);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(bad_orders_are_refused_in_words_and_change_nothing),
		UNIT(a_damaged_position_is_refused_or_playable),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
