/* Every game, given damaged orders and positions along seeded random games. */
#include "games/api/adjudication.h"
#include "games/api/failure.h"
#include "games/kit/orders.h"
#include "games/promises.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "unit/unit.h"

/* In the game that is being played. */
static int taken, refused;

/* Drops, doubles or replaces one word. */
static const char *mangled(const struct played_position *position, const char *text,
			   struct strings spares)
{
	struct strings words = text_words(position->arena, text);
	const char *spare = spares.items[stream_below(position->bot_random, spares.count)];

	if (!words.count)
		return spare;

	const char **word = &words.items[stream_below(position->bot_random, words.count)];
	const char *changes[] = {"", spare, spare,
				 text_format(position->arena, "%s %s", *word, spare)};

	*word = changes[stream_below(position->bot_random, COUNT_OF(changes))];
	return strings_join(position->arena,
			    text_words(position->arena, strings_join(position->arena, words, " ")),
			    " ");
}

static struct strings spare_words(const struct played_position *position)
{
	struct strings words = text_words(
		position->arena,
		text_format(position->arena,
			    "0 1 1 2 2 3 4 5 9 10 15 16 -1 1000 2147483647 99999999999999999999 "
			    "1y 99999999999999999999w | / ; %%s é none %s",
			    position->game->views->vocabulary));

	for (const struct order_word *each = position->game->views->order_words; each->word; each++)
		PUSH(position->arena, words, each->word);
	return words;
}

static void inspect_with_bad_orders(const struct played_position *position)
{
	struct game_state *scratch = copy_state(position, position->state);
	struct strings spares = spare_words(position);
	seat_t seat = any_seat(position);
	const char *before = state_text(position, scratch);
	/* Another seat's menus hold orders that are well formed and often illegal. */
	seat_t author = stream_below(position->bot_random, 3) ? any_seat(position) : seat;
	struct menus menus =
		position->game->views->menus(position->arena, view_at(position, author));

	for (int attempt = 0; attempt < 20; attempt++) {
		const char *line = strings_join(
			position->arena,
			random_orders(position->arena, menus, position->bot_random), " ; ");

		/* Such a game has no menus. */
		if (position->game->views->is_adjudicated)
			line = attempt % 3
				       ? text_format(position->arena, SHEET_ORDER " %064d", attempt)
				       : EMPTY_SHEET;
		if (attempt % 2)
			line = mangled(position, line, spares);
		if (is_taken(position, &scratch, seat, orders_split(position->arena, line))) {
			before = state_text(position, scratch);
			taken++;
		} else {
			assert_string_equal(state_text(position, scratch), before);
			refused++;
		}
	}
}

static void bad_orders_are_refused_in_words_and_change_nothing(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		taken = refused = 0;
		play_game_at_random(game, 2, inspect_with_bad_orders);
		assert_some(game, taken);
		assert_some(game, refused);
	}
}

/* A position that `read` takes must be one from which the game can go on. */
static void play_on(const struct played_position *position, struct game_state *state)
{
	struct match match = {
		position->arena, {position->game, *position->setup}, state, position->chance};
	const struct message *wrong = NULL;

	if (!match_is_over(&match) && match_phase_info(&match).timing != UNTIMED &&
	    !match_phase_info(&match).silence_ends_game)
		match_resolve(&match, NULL);
	/* A bot that searches is slow. */
	if (!match_is_over(&match) &&
	    (!position->game->views->in_turns || stream_below(position->bot_random, 8) == 0))
		wrong = match_let_bots_play(&match);
	/* The example scripts have no `valid`, so they may fail instead, which must do no harm. */
	if (!game_find(position->game->id))
		(void)!game_failure_take(position->arena, &(struct game_failure){0});
	else
		assert_null(wrong);
	assert_string_equal(state_text(position, copy_state(position, state)),
			    state_text(position, state));
}

static void inspect_with_bad_facts(const struct played_position *position)
{
	struct strings spares = spare_words(position);

	for (int attempt = 0; attempt < 8; attempt++) {
		struct facts facts = position->game->rules->write(position->arena, position->state);
		struct fact *fact = &facts.items[stream_below(position->bot_random, facts.count)];
		const struct message *wrong = NULL;

		if (attempt == 0)
			facts_unset(&facts, fact->key);
		else if (attempt == 1)
			fact->key = mangled(position, fact->key, spares);
		else
			fact->value = mangled(position, fact->value, spares);

		struct game_state *state = position->game->rules->read(
			position->arena, position->setup, &facts, &wrong);

		if (state) {
			play_on(position, state);
			taken++;
		} else {
			refused++;
			assert_non_null(wrong);
			assert_well_worded(position, message_words(position->arena, wrong, NULL));
		}
	}
}

static void a_damaged_position_is_refused_or_playable(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		taken = refused = 0;
		play_game_at_random(game, 2, inspect_with_bad_facts);
		assert_some(game, taken);
		assert_some(game, refused);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(bad_orders_are_refused_in_words_and_change_nothing),
		UNIT(a_damaged_position_is_refused_or_playable),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
