/* What game.h and view.h promise, held against every game along seeded random games. */
#include "base/assets.h"
#include "base/catalogue.h"
#include "games/orders.h"
#include "games/tour.h"
#include "unit/unit.h"

static const char *const command_words =
	"help rules games new join watch timezone language alias stop wait ready status history "
	"say tell team gm away back resign rekey pin also end yes invite bot start master facts "
	"advance extend deadline pause resume nudge replace announce set unset rollback finish";

static const struct game_view *view_at(const struct stop *stop, viewer_t viewer)
{
	return stop->game->rules->view(stop->arena, stop->state, viewer);
}

static seat_t any_seat(const struct stop *stop)
{
	return 1 + (seat_t)stream_below(stop->whim, stop->setup->seats);
}

static bool starts_an_order(const struct game *game, const char *word)
{
	for (const struct order_word *each = game->views->order_words; each->word; each++)
		if (text_equal(each->word, word))
			return true;
	return false;
}

/* No gap, and no sentence that would read as an order if it were quoted back. */
static void assert_well_worded(const struct stop *stop, const char *text)
{
	struct strings commands = text_words(stop->arena, command_words);

	if (strstr(text, CATALOGUE_GAP))
		fail_msg("a gap in: %.200s", strstr(text, CATALOGUE_GAP));
	for (const char *at = text; *at; at += strspn(at, ".!?\n ")) {
		const char *word = text_lower(stop->arena,
					      text_slice(stop->arena, at, strcspn(at, " ,:.!?\n")));

		if (starts_an_order(stop->game, word) || strings_contain(commands, word))
			fail_msg("this begins like an order: %.80s", at);
		at += strcspn(at, *at == '[' ? "\n" : ".!?\n");
	}
}

static void assert_in_vocabulary(const struct stop *stop, viewer_t sender, struct strings orders)
{
	struct strings vocabulary = text_words(stop->arena, stop->game->views->vocabulary);
	struct strings names = view_names(stop->arena, stop->game->views, view_at(stop, sender));

	FOR_EACH (name, names)
		PUSH(stop->arena, vocabulary, *name);
	FOR_EACH (order, orders) {
		const char *text = strstr(*order, ": ");
		struct strings words = text_words(
				       stop->arena,
				       text ? text_slice(stop->arena, *order, text - *order)
					    : *order),
			       rest = strings_from(words, 1);

		assert_true(starts_an_order(stop->game, words.items[0]) ||
			    (stop->game->views->is_bare_order &&
			     stop->game->views->is_bare_order(*order)));
		FOR_EACH (word, rest)
			if (!strpbrk(*word, "0123456789") && !strings_contain(vocabulary, *word))
				fail_msg("\"%s\" is not in the vocabulary", *word);
	}
}

/* Returns whether `check` took the orders, having made sure that `apply` agrees. */
static bool is_taken(const struct stop *stop, struct game_state **scratch, seat_t seat,
		     struct strings orders)
{
	struct arena *arena = stop->arena;
	const struct game_views *views = stop->game->views;
	struct strings canonical, again;
	struct refusal refusal, second;
	bool taken = views->check(arena, view_at(stop, seat), orders, &canonical, &refusal);

	enum outcome outcome = try_orders(stop, *scratch, seat, orders, &second);

	assert_int_equal(outcome != ORDERS_REFUSED, taken);
	if (!taken) {
		assert_true(refusal.order < orders.count || refusal.order == WHOLE_SHEET);
		assert_well_worded(stop, message_words(arena, refusal.reason, NULL));
		assert_string_equal(refusal.reason->id, second.reason->id);
		return false;
	}

	const char *spelt = strings_join(arena, canonical, ";");

	assert_in_vocabulary(stop, seat, canonical);
	if (views->in_turns || views->amends_sheet || outcome == ORDERS_ENDED_PHASE)
		*scratch = copy_state(stop, stop->state);
	else
		assert_string_equal(
			strings_join(
				arena,
				views->sheet(arena, stop->game->rules->view(arena, *scratch, seat)),
				";"),
			spelt);
	assert_true(views->check(arena, view_at(stop, seat), canonical, &again, &refusal));
	assert_string_equal(strings_join(arena, again, ";"), spelt);
	return true;
}

static void visit_snapshot(const struct stop *stop)
{
	struct game_state *copy = copy_state(stop, stop->state);

	assert_string_equal(state_text(stop, copy), state_text(stop, stop->state));
	assert_string_equal(
		worded_view(stop, stop->game->rules->view(stop->arena, copy, VIEWER_GM)),
		worded_view(stop, view_at(stop, VIEWER_GM)));
}

static void a_state_round_trips_through_facts(void **state)
{
	(void)state;
	tour(3, visit_snapshot);
}

static void visit_views(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	seat_t worded = any_seat(stop);

	for (viewer_t viewer = BEFORE_ALL_VIEWERS; next_viewer(stop, &viewer);) {
		const struct game_view *view = view_at(stop, viewer);
		struct facts facts = views->facts(stop->arena, view);
		const struct game_view *copy =
			views->read(stop->arena, stop->setup, viewer, &facts);

		assert_non_null(copy);

		struct facts again = views->facts(stop->arena, copy);

		assert_string_equal(facts_write(stop->arena, &again),
				    facts_write(stop->arena, &facts));
		assert_string_equal(voice_text(stop, copy), voice_text(stop, view));
		assert_int_equal(view_pace(views, copy, stop->setup->seats).awaited,
				 pace_at(stop).awaited);
		if (viewer == worded || viewer == VIEWER_PUBLIC)
			assert_string_equal(worded_view(stop, copy), worded_view(stop, view));
	}
}

static void a_view_round_trips_through_facts(void **state)
{
	(void)state;
	tour(2, visit_views);
}

static void assert_blind_menus_need_no_sight(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	struct menus menus = {0};

	if (views->blind_menus)
		menus = views->blind_menus(stop->arena, view_at(stop, VIEWER_PUBLIC));
	FOR_EACH (menu, menus) {
		FOR_EACH (choice, menu->choices) {
			const struct order_word *word = order_word_find(
				views, text_words(stop->arena, choice->opening).items[0]);

			assert_true(word && word->giver == GIVER_ANY_MASTER);
		}
	}
}

static void visit_menus(const struct stop *stop)
{
	struct game_state *scratch = copy_state(stop, stop->state);
	bool over = stop->game->rules->is_over(stop->state);

	assert_int_equal(stop->game->views->menus(stop->arena, view_at(stop, VIEWER_GM)).count > 0,
			 !over && game_takes_masters_orders(stop->game));
	assert_int_equal(stop->game->views->menus(stop->arena, view_at(stop, VIEWER_PUBLIC)).count,
			 0);
	assert_blind_menus_need_no_sight(stop);
	for (viewer_t seat = VIEWER_PUBLIC; next_viewer(stop, &seat);) {
		struct menus menus = stop->game->views->menus(stop->arena, view_at(stop, seat));
		bool likely = false;

		FOR_EACH (menu, menus) {
			assert_true(menu->choices.count > 0);
			FOR_EACH (choice, menu->choices) {
				likely |= choice->likely;
				if (!is_taken(stop, &scratch, seat,
					      orders_split(stop->arena, choice->example)))
					fail_msg("the example \"%s\" is refused", choice->example);
			}
		}
		assert_int_equal(likely, menus.count > 0);
		assert_true(!over || !menus.count);
	}
}

static void every_example_in_a_menu_is_taken(void **state)
{
	(void)state;
	tour(1, visit_menus);
}

static void visit_bots(const struct stop *stop)
{
	struct game_state *scratch = copy_state(stop, stop->state);

	FOR_EACH_SEAT (seat, stop->setup->seats)
		if (is_awaited(stop, seat))
			assert_true(
				is_taken(stop, &scratch, seat,
					 stop->game->views->bot(stop->arena, view_at(stop, seat),
								stop->whim)));
}

static void every_sheet_of_a_bot_is_taken(void **state)
{
	(void)state;
	tour(3, visit_bots);
}

static void visit_wording(const struct stop *stop)
{
	FOR_EACH (event, stop->events) {
		assert_int_not_equal(event->audience, 0);
		assert_well_worded(stop, message_words(stop->arena, event->message, NULL));
	}
	assert_well_worded(stop, worded_view(stop, view_at(stop, any_seat(stop))));
	assert_well_worded(stop, worded_view(stop, view_at(stop, stream_below(stop->whim, 2)
									 ? VIEWER_GM
									 : VIEWER_PUBLIC)));
}

static void events_and_briefings_are_well_worded(void **state)
{
	(void)state;
	tour(3, visit_wording);
}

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

/* Clicks at random: each click that is offered must lead on, and each draft must be legal. */
static void visit_clicking(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	struct game_state *scratch = copy_state(stop, stop->state);

	FOR_EACH_SEAT (seat, views->compose ? stop->setup->seats : 0) {
		struct strings clicks = {0};
		struct draft draft;

		for (int i = 0; i < 12 && is_awaited(stop, seat); i++) {
			assert_true(
				views->compose(stop->arena, view_at(stop, seat), clicks, &draft));
			assert_true(draft.next.count || draft.orders.count);
			assert_well_worded(stop, message_words(stop->arena, draft.prompt, NULL));
			assert_true(!draft.orders.count ||
				    is_taken(stop, &scratch, seat, draft.orders));
			if (!draft.next.count)
				break;
			PUSH(stop->arena, clicks,
			     draft.next.items[stream_below(stop->whim, draft.next.count)].name);
		}
		PUSH(stop->arena, clicks, "no-such-click");
		assert_false(views->compose(stop->arena, view_at(stop, seat), clicks, &draft));
	}
}

static void clicks_lead_to_legal_orders(void **state)
{
	(void)state;
	tour(1, visit_clicking);
}

static void every_game_introduces_itself(void **state)
{
	for (const struct game *const *game = games; *game; game++) {
		assert_true(catalogue_has((*game)->title));
		assert_true(catalogue_has((*game)->summary));
		assert_in_range((*game)->demo_seats, (*game)->min_seats, (*game)->max_seats);
		assert_non_null(asset_find(text_format(*state, "doc/games/%s.md", (*game)->id)));
		for (const struct option_spec *spec = (*game)->options; spec->name; spec++)
			assert_true(catalogue_has(spec->help));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(every_game_introduces_itself),
		UNIT(a_state_round_trips_through_facts),
		UNIT(a_view_round_trips_through_facts),
		UNIT(every_example_in_a_menu_is_taken),
		UNIT(every_sheet_of_a_bot_is_taken),
		UNIT(events_and_briefings_are_well_worded),
		UNIT(bad_orders_are_refused_in_words_and_change_nothing),
		UNIT(clicks_lead_to_legal_orders),
		UNIT(a_damaged_position_is_refused_or_playable),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
